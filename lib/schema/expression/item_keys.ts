import { isObject } from "../../base/collections.ts";
import { PREDICATE_FUNCTIONS } from "./functions.ts";
import { CURRENT, type Expression, type Term } from "./parse.ts";

/** The functions of a list of records that give one of them, and those that give no record at all. */
const GIVE_AN_ITEM = ["first", "last", "find"];
const GIVE_NO_ITEM = ["len", "count", "any", "all", "none", "map"];

/**
 * The keys that expressions read of the items of the list in `variable`. Undefined if they may see more, as when a whole
 * item is compared or is the result.
 */
export function itemKeysOf(expressions: readonly Expression[], variable: string): string[] | undefined {
  const keys = new Set<string>();
  const isList = (term: Term): boolean => term.name === variable || isCallOnList(term, ["filter"]);
  const isCallOnList = (term: Term, names: readonly string[]): boolean => {
    if (term.type !== "CallExpression" || !names.includes(String(term.callee.name))) return false;
    const [list, ...rest] = term.arguments as Term[];
    return list !== undefined && isList(list) && rest.every((predicate) => readsOnlyKeys(predicate, true));
  };
  /** `isOnItem` says that `#` is an item of the list. */
  const readsOnlyKeys = (term: Term, isOnItem: boolean): boolean => {
    const isItem = (own: Term): boolean => (isOnItem && own.name === CURRENT) || isCallOnList(own, GIVE_AN_ITEM);
    if (term.type === "Identifier") return !isItem(term) && term.name !== variable && term.name !== "$env";
    if (term.type === "MemberExpression" && !term.computed) {
      keys.add(String(term.property.name));
      return isItem(term.object as Term) || readsOnlyKeys(term.object as Term, isOnItem);
    }
    if (term.type !== "CallExpression") {
      return Object.values(term).flat().filter(isObject).every((part) => readsOnlyKeys(part as Term, isOnItem));
    }
    const hasPredicate = Object.hasOwn(PREDICATE_FUNCTIONS, String(term.callee.name));
    return isCallOnList(term, GIVE_NO_ITEM) ||
      term.arguments.every((part, index) => readsOnlyKeys(part as Term, isOnItem && !(hasPredicate && index === 1)));
  };
  return expressions.every(({ root }) => readsOnlyKeys(root, false)) ? [...keys] : undefined;
}
