import { render } from "preact";

import { App } from "./app.js";
import { Inspection } from "./inspection.js";
import "./style.css";
import { messageOf } from "./words.js";
import { startWorker } from "./workers.js";

async function start(): Promise<void> {
  const { engine, ready } = startWorker();
  await ready;
  render(<App inspection={new Inspection(await engine.session())} />, document.body);
}

start().catch((error: unknown) =>
  render(
    <p role="alert">This browser cannot run the inspector: {messageOf(error)}</p>,
    document.body,
  ),
);
