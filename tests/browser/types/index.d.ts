// What the client's JSDoc imports as "#types": the API's schemas, and types derived from them.

import type messages from "../../../api/web/messages/en.json";
import type * as api from "./openapi.js";

export type * from "./openapi.js";

export type MessageKey = keyof typeof messages;

export type SetupOf = { lingo: api.LingoSetup; race: api.RaceSetup; duel: api.DuelSetup };
export type CommandOf = { lingo: api.LingoCommand; race: api.RaceCommand; duel: api.DuelCommand };
export type MatchOf = { lingo: api.LingoMatch; race: api.RaceMatch; duel: api.DuelMatch };
export type InfoOf<G> = Extract<api.GameEntry, { game: G }>;

export type Match = MatchOf[api.GameKind];
export type LiveMessage = api.LingoLiveMessage | api.RaceLiveMessage | api.DuelLiveMessage;
export type Replay = api.LingoReplay | api.RaceReplay | api.DuelReplay;
export type ReplayFrame = Replay["frames"][number];
export type Page<T> = { items: T[]; next: string | null };
export type Tile = { x: number; y: number };

type Method = "get" | "post" | "put" | "delete";
type LinesOf<P extends keyof api.paths, M = Method> = M extends Method
  ? api.paths[P][M] extends object
    ? `${Uppercase<M>} ${P}`
    : never
  : never;

/** A method and a path that the server has, as in "GET /v1/me". */
export type Line = { [P in keyof api.paths]: LinesOf<P> }[keyof api.paths];

type Operation<L> = L extends `${infer M} ${infer P extends keyof api.paths}`
  ? api.paths[P][Lowercase<M> & Method]
  : never;
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Success<R> = R extends unknown ? Json<R[keyof R & (200 | 201)]> : never;
type Field<T, Name extends string> = T extends { [_ in Name]?: infer Value } ? NonNullable<Value> : never;

export type ReplyTo<L> = Success<Field<Operation<L>, "responses">>;

export interface RequestTo<L> {
  path?: Record<string, string>;
  query?: Field<Field<Operation<L>, "parameters">, "query">;
  body?: Json<Field<Operation<L>, "requestBody">>;
  token?: string;
  /** The `Idempotency-Key`. */
  key?: string;
}

type Handlers = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (
    event: HTMLElementEventMap[Name] & { currentTarget: HTMLInputElement },
  ) => unknown;
};

export interface Props extends Handlers {
  key?: unknown;
  style?: Record<string, string | number>;
  onmount?: (element: HTMLElement) => void;
  [attribute: string]: unknown;
}
