// What differs between Node and browsers. package.json picks node.ts or web.ts, so that Node has
// real files and a bundler meets none of Node's modules.

export interface OpenFile {
  /** Both give how many bytes they moved. */
  read(into: Uint8Array): number;
  write(bytes: Uint8Array): number;
  sync(): void;
  close(): void;
}

export interface FileStatus {
  mode: number;
  size: number;
  mtimeMs: number;
}

/** A failure is an `Error` whose `code` is such as "ENOENT". */
export interface Host {
  compile(location: string | URL): Promise<WebAssembly.Module>;
  cwd(): string;
  open(path: string, how: "r" | "w" | "wx"): OpenFile;
  status(path: string, followLink: boolean): FileStatus;
  list(folder: string): string[];
  readLink(path: string): string;
  setMode(path: string, mode: number): void;
  rename(from: string, to: string): void;
  remove(path: string, isFolder: boolean): void;
}

export const host: Host;
