// tools/inspector.ts has esbuild put these files into the script, so that the page needs no server.

declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "*.css";

declare module "examples" {
  const examples: { name: string; source: string }[];
  export default examples;
}

declare module "worker-script" {
  const script: string;
  export default script;
}
