// The script that Emscripten writes for a host. tools/build.ts says where each is.

declare module "emscripten-runtime" {
  export default function createRuntime(options: {
    wasmBinary: ArrayBuffer | Uint8Array;
    locateFile?: (name: string) => string;
  }): Promise<import("#host").Runtime>;
}
