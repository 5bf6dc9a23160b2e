// Plays each game with nothing but the types that the document gives: no cast, and no `any`.

import assert from "node:assert/strict";
import { test } from "node:test";
import createClient from "openapi-fetch";
import type { paths } from "./build/api.js";

function client(token?: string | null) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl: process.env.RECREO_URL, headers });
}

async function ok<T>(request: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await request;
  assert.ok(data, JSON.stringify(error));
  return data;
}

async function signIn(username: string, password?: string | null) {
  assert.ok(password);
  return client((await ok(client().POST("/v1/auth/login", { body: { username, password } }))).access_token);
}

test("two players finish a Lingo match", async () => {
  const admin = await signIn("admin", process.env.RECREO_ADMIN_PASSWORD);
  const player = async (username: string) =>
    signIn(username, (await ok(admin.POST("/v1/admin/users", { body: { username } }))).password);
  const [ana, bea] = [await player("ana"), await player("bea")];

  const { id } = await ok(ana.POST("/v1/lingo/matches", { body: { mode: "versus", opponent: "bea" } }));
  const params = { path: { id } };
  const guess = (by: typeof ana, word: string) =>
    by.POST("/v1/lingo/matches/{id}/commands", { params, body: { type: "guess", word } });
  let match = await ok(bea.POST("/v1/lingo/matches/{id}/join", { params }));
  assert.equal((await guess(bea, "perro")).error?.code, "not_your_turn");

  while (match.status === "playing") {
    const { state } = await ok(admin.GET("/v1/lingo/matches/{id}", { params }));
    match = await ok(guess(state.turn === "ana" ? ana : bea, state.words.at(-1)?.answer ?? ""));
  }
  assert.deepEqual(match.state.scores, [15, 15]);
  const profile = await ok(bea.GET("/v1/players/{username}", { params: { path: { username: "ana" } } }));
  assert.equal(profile.lingo.drawn, 1);
});

test("a guest runs a race", async () => {
  const { id, guest_token } = await ok(client().POST("/v1/race/matches", { body: { difficulty: "easy" } }));
  const [guest, params] = [client(guest_token), { path: { id } }];
  const commands = "/v1/race/matches/{id}/commands";
  const { state } = await ok(guest.GET("/v1/race/matches/{id}", { params }));
  const { items } = await ok(guest.GET("/v1/race/pokemon"));
  const name = items.find((pokemon) => pokemon.name !== state.rival.pokemon.name)?.name ?? "";

  await ok(guest.POST(commands, { params, body: { type: "choose_pokemon", name } }));
  await ok(guest.POST(commands, { params, body: { type: "set_track", track: ["strength", "dexterity"] } }));
  await ok(guest.POST(commands, { params, body: { type: "run" } }));
  const match = await ok(guest.POST(commands, { params, body: { type: "finish" } }));
  assert.equal(match.status, "finished");
  assert.equal(match.state.runs[0]?.score, match.state.best_score);
});

test("a guest fights a duel to its end, and replays it", async () => {
  const { id, guest_token } = await ok(
    client().POST("/v1/duel/matches", { body: { clock: "stepped", seed: 7, hp: 100, enemies: [{ kind: "melee" }] } }),
  );
  const [guest, params] = [client(guest_token), { path: { id } }];
  let match = await ok(guest.GET("/v1/duel/matches/{id}", { params }));
  while (match.status === "playing") {
    match = await ok(
      guest.POST("/v1/duel/matches/{id}/commands", { params, body: { type: "step", ticks: 20, actions: [{ type: "hit" }] } }),
    );
  }
  assert.equal(match.status, "finished");
  const replay = await ok(guest.GET("/v1/duel/matches/{id}/replay", { params }));
  assert.equal(replay.frames.at(-1)?.state.tick, match.state.tick);
});

// Never run: the compiler fails if the types would take these.
export function mistakes() {
  // @ts-expect-error: there is no such difficulty
  client().POST("/v1/race/matches", { body: { difficulty: "brutal" } });
  // @ts-expect-error: that command belongs to another game
  client().POST("/v1/lingo/matches/{id}/commands", { params: { path: { id: "" } }, body: { type: "run" } });
}
