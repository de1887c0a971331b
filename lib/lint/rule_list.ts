import type { Rule } from "./rule.ts";
import { acyclic } from "./rules/acyclic.ts";
import { aggregate } from "./rules/aggregate.ts";
import { agree } from "./rules/agree.ts";
import { drift } from "./rules/drift.ts";
import { duplicateKey } from "./rules/duplicate_key.ts";
import { encoding } from "./rules/encoding.ts";
import { enumValue } from "./rules/enum.ts";
import { exists } from "./rules/exists.ts";
import { expression } from "./rules/expression.ts";
import { internalError } from "./rules/internal_error.ts";
import { invalidSuppression } from "./rules/invalid_suppression.ts";
import { jsonSchema } from "./rules/json_schema.ts";
import { keyOrder } from "./rules/key_order.ts";
import { limitExceeded } from "./rules/limit_exceeded.ts";
import { linkAnchor } from "./rules/link_anchor.ts";
import { linkEncoding } from "./rules/link_encoding.ts";
import { linkFormat } from "./rules/link_format.ts";
import { linkResolve } from "./rules/link_resolve.ts";
import { linkTarget } from "./rules/link_target.ts";
import { linkType } from "./rules/link_type.ts";
import { linkUnwritten } from "./rules/link_unwritten.ts";
import { malformedJson } from "./rules/malformed_json.ts";
import { malformedToml } from "./rules/malformed_toml.ts";
import { malformedYaml } from "./rules/malformed_yaml.ts";
import { max } from "./rules/max.ts";
import { maxChildren } from "./rules/max_children.ts";
import { maxItems } from "./rules/max_items.ts";
import { maxLength } from "./rules/max_length.ts";
import { min } from "./rules/min.ts";
import { minChildren } from "./rules/min_children.ts";
import { minItems } from "./rules/min_items.ts";
import { minLength } from "./rules/min_length.ts";
import { misplacedFrontmatter } from "./rules/misplaced_frontmatter.ts";
import { misreadValue } from "./rules/misread_value.ts";
import { misspeltKey } from "./rules/misspelt_key.ts";
import { multipleYamlDocuments } from "./rules/multiple_yaml_documents.ts";
import { namedAfter } from "./rules/named_after.ts";
import { nonEmpty } from "./rules/non_empty.ts";
import { outlier } from "./rules/outlier.ts";
import { pattern } from "./rules/pattern.ts";
import { references } from "./rules/references.ts";
import { requireIndex } from "./rules/require_index.ts";
import { required } from "./rules/required.ts";
import { requires } from "./rules/requires.ts";
import { sequenceFormat } from "./rules/sequence_format.ts";
import { siteValue } from "./rules/site_value.ts";
import { skipped } from "./rules/skipped.ts";
import { source } from "./rules/source.ts";
import { truncatedValue } from "./rules/truncated_value.ts";
import { valueType } from "./rules/type.ts";
import { unique } from "./rules/unique.ts";
import { uniqueItems } from "./rules/unique_items.ts";
import { unknownField } from "./rules/unknown_field.ts";
import { unreadFrontmatter } from "./rules/unread_frontmatter.ts";
import { unreadable } from "./rules/unreadable.ts";
import { unsupportedFrontmatter } from "./rules/unsupported_frontmatter.ts";
import { unusedSuppression } from "./rules/unused_suppression.ts";

/** Every rule, in the order in which they run and are documented. */
export const RULES: readonly Rule[] = [
  malformedYaml,
  malformedToml,
  malformedJson,
  duplicateKey,
  multipleYamlDocuments,
  misplacedFrontmatter,
  unreadFrontmatter,
  unsupportedFrontmatter,
  encoding,
  unreadable,
  limitExceeded,
  internalError,
  skipped,
  truncatedValue,
  jsonSchema,
  required,
  valueType,
  enumValue,
  sequenceFormat,
  linkFormat,
  pattern,
  min,
  max,
  minLength,
  maxLength,
  minItems,
  maxItems,
  uniqueItems,
  misreadValue,
  source,
  unique,
  references,
  acyclic,
  nonEmpty,
  exists,
  requires,
  agree,
  namedAfter,
  unknownField,
  misspeltKey,
  keyOrder,
  siteValue,
  expression,
  aggregate,
  linkResolve,
  linkUnwritten,
  linkAnchor,
  linkEncoding,
  linkType,
  linkTarget,
  requireIndex,
  minChildren,
  maxChildren,
  drift,
  outlier,
  unusedSuppression,
  invalidSuppression,
];

/** The rules whose findings can depend on another file. */
export const CROSS_FILE_RULES: readonly Rule[] = RULES.filter(({ watches }) => watches !== undefined);

/** The rules by which an edit to one file can break another. */
export const BREAKABLE_RULES: readonly Rule[] = CROSS_FILE_RULES.filter(({ follows }) => !follows);

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

export function findRule(id: string): Rule | undefined {
  return BY_ID.get(id);
}
