import { type ContentNode, hashOf } from "./content_tree.ts";

/**
 * A file or a section. Its hash is worked out when it is first asked for, which a list of open blocks never does. So a
 * spread of one has no hash.
 */
export class ParentNode implements ContentNode {
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
  #hash: string | undefined;

  /** The default `hash` is that of the children. */
  constructor(readonly kind: string, readonly label: string, readonly children: ContentNode[], hash?: string) {
    const first = children[0];
    const last = first?.tail ?? children.at(-1);
    this.start = first?.start ?? 0;
    this.line = first?.line ?? 1;
    this.end = last?.end ?? 0;
    this.endLine = last?.endLine ?? 1;
    this.#hash = hash;
  }

  get hash(): string {
    return this.#hash ??= hashOf(this.kind, this.children.map(({ hash }) => hash).join(""));
  }

  get fingerprint(): string {
    return this.hash;
  }
}
