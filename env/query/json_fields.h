// Reads the fields that the JSON queries share: rules, tiles and melds.

#ifndef ZIMO_ENV_QUERY_JSON_FIELDS_H_
#define ZIMO_ENV_QUERY_JSON_FIELDS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/status.h"
#include "env/action.h"
#include "env/meld.h"
#include "env/notation.h"
#include "env/room.h"
#include "env/rules/rules.h"
#include "env/rules/working.h"
#include "env/tile.h"
#include "env/view/public_state.h"

namespace zimo {

// The object's `rules`.
StatusOr<Rules> ReadRules(const Json& object);
StatusOr<Room> ReadRoom(const Json& object);

// Tiles come as one string, or as a list of strings. Absent is empty.
std::vector<Tile> ReadTiles(JsonFields& fields, std::string_view name);
KindSet ReadKinds(JsonFields& fields, std::string_view name);
// Absent or empty is kNoTile.
Tile ReadTile(JsonFields& fields, std::string_view name);
// The object's `melds`, and then `more`: at most four in all.
std::vector<Meld> ReadMelds(JsonFields& fields,
                            const std::vector<Meld>& more = {});
// The object's `hand`, which is required.
WrittenHand ReadWrittenHand(JsonFields& fields);
// The tile of that field, or else the one after the hand's plus.
Tile ReadNewestTile(JsonFields& fields, std::string_view name,
                    const WrittenHand& hand);

// One of E, S, W and N, from 0; nothing if it is absent or empty.
std::optional<int> ReadWind(JsonFields& fields, std::string_view name);

// The place in `words` of a field's value; nothing if it is absent or empty.
std::optional<int> ReadChoice(JsonFields& fields, std::string_view name,
                              std::span<const std::string_view> words);

// The object's `void`. Absent or empty is none.
VoidSuit ReadVoidSuit(JsonFields& fields);

Json ActionsToJson(const ActionSet& actions);

// A list of steps, and that list in words: "value 20, dealer x2 = 40".
Json WorkingToJson(const Working& working);
std::string WorkingText(const Json& steps);

}  // namespace zimo

#endif  // ZIMO_ENV_QUERY_JSON_FIELDS_H_
