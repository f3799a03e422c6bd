/** From Go's wasm_exec.js. */
declare class Go {
  argv: string[];
  env: Record<string, string>;
  exit: (status: number) => void;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
