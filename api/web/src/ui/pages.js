/** @import { Page } from "#types" */
import { t } from "../i18n.js";
import { h } from "./dom.js";

/**
 * A list that grows a page at a time.
 * @template T
 * @param {(cursor?: string) => Promise<Page<T>>} load
 */
export async function paged(load) {
  let { items, next } = await load();

  async function loadMore() {
    const page = await load(next ?? undefined);
    items.push(...page.items);
    next = page.next;
  }

  return { items, more: () => next !== null && h("button", { onclick: loadMore }, t("action.more")) };
}
