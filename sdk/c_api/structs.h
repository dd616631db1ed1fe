// Converts between the C library's structs and the runtime's types. Nothing
// here allocates unless it returns an error.

#ifndef ZIMO_SDK_C_API_STRUCTS_H_
#define ZIMO_SDK_C_API_STRUCTS_H_

#include <cstddef>
#include <span>
#include <string_view>

#include "agents/decide.h"
#include "base/status.h"
#include "env/query/hand_query.h"
#include "env/query/snapshot.h"
#include "env/query/tile_codes.h"
#include "sdk/c_api/zimo.h"

namespace zimo {

// The sizeof of a snapshot that ends before `opening`, and such a snapshot with
// the later fields empty.
inline constexpr std::size_t kFirstSnapshotSize =
    (offsetof(zimo_snapshot, opening) + alignof(zimo_snapshot) - 1) /
    alignof(zimo_snapshot) * alignof(zimo_snapshot);
zimo_snapshot Widened(const void* first_snapshot);

StatusOr<Snapshot> SnapshotFromC(const zimo_snapshot& from, int players,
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
