import type { ProblemCode } from "../document/problem.ts";

/** Why an operation was refused. Codes are stable; the wording of reasons is not. */
export type RefusalCode =
  | ProblemCode
  | "invalid_operation"
  | "invalid_path"
  | "invalid_value"
  | "flow_root"
  | "anchor_or_alias"
  | "compact_nested_list"
  | "path_not_found"
  | "type_mismatch"
  | "key_exists"
  | "section_not_found"
  | "ambiguous_section"
  | "post_check_failed"
  | "internal_error";

/** The only error that `apply` throws. Nothing was changed. */
export class OperationRefusedError extends Error {
  override readonly name = "OperationRefusedError";
  readonly code: RefusalCode;
  /** The cause, in words for the user. */
  readonly reason: string;
  /** The position of the refused operation in the list, where one is to blame. */
  readonly index: number | undefined;

  constructor(code: RefusalCode, reason: string, index?: number) {
    super(reason);
    this.code = code;
    this.reason = reason;
    this.index = index;
  }
}

export function refuse(code: RefusalCode, reason: string): never {
  throw new OperationRefusedError(code, reason);
}

/** Runs `work`, and names the operation at `index` in any refusal that names none yet. */
export function blaming<T>(index: number | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof OperationRefusedError) || error.index !== undefined) throw error;
    throw new OperationRefusedError(error.code, error.reason, index);
  }
}
