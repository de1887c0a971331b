import { messageOf } from "../base/words.ts";
import type { Reply, Request } from "./wall.ts";
import { WriteService } from "./write_service.ts";

const scope = self as unknown as { onmessage(event: MessageEvent<Request>): void; postMessage(reply: Reply): void };
const service = new WriteService();

scope.onmessage = async ({ data: { method, args } }): Promise<void> => {
  try {
    scope.postMessage({ result: await (service[method] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    scope.postMessage({ failure: messageOf(error) });
  }
};
scope.postMessage({ result: "ready" });
