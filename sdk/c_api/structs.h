// Converts between the C library's structs and the runtime's types. Nothing
// here allocates unless it returns an error.

#ifndef ZIMO_SDK_C_API_STRUCTS_H_
#define ZIMO_SDK_C_API_STRUCTS_H_

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "agents/decide.h"
#include "base/status.h"
#include "env/query/hand_query.h"
#include "env/query/snapshot.h"
#include "env/query/tile_codes.h"
#include "sdk/c_api/zimo.h"

namespace zimo {

// Where the fields of each earlier header's snapshot end. Its size is that,
// rounded up to the struct's alignment.
inline constexpr std::array<std::size_t, 2> kEarlierSnapshotEnds = {
    offsetof(zimo_snapshot, opening), offsetof(zimo_snapshot, asks_ready)};
// A snapshot of one of those sizes, with the later fields empty.
std::optional<zimo_snapshot> Widened(const zimo_snapshot* snapshot);

StatusOr<Snapshot> SnapshotFromC(const zimo_snapshot& from, const Rules& rules,
                                 const TileCodes& codes);

// What a host would fill in, for tests and benchmarks.
zimo_snapshot ToC(const Snapshot& snapshot, const TileCodes& codes);

zimo_action ToC(Action action, const TileCodes& codes);
zimo_decision ToC(const Decision& decision, const TileCodes& codes);
zimo_hint_result ToC(const Hint& hint, const TileCodes& codes);
zimo_room_info ToC(const Rules& rules, const TileCodes& codes);
zimo_score_result ToC(const Score& score);

// Ends the copy with a NUL, and cuts it short only between characters.
void CopyText(std::string_view text, std::span<char> out);

}  // namespace zimo

#endif  // ZIMO_SDK_C_API_STRUCTS_H_
