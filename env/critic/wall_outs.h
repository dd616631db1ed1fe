// Where the tiles that a hand needs really are. The seat knows only that they
// are unseen, but one in another hand may never come. A critic that knows this
// can tell a good wait from a poor one in far fewer hands.

#ifndef ZIMO_ENV_CRITIC_WALL_OUTS_H_
#define ZIMO_ENV_CRITIC_WALL_OUTS_H_

#include <cstdint>
#include <optional>

#include "base/small_vector.h"
#include "env/action.h"
#include "env/critic/prospects.h"
#include "env/look_ahead/legal_analysis.h"
#include "env/table/table.h"

namespace zimo {

// Copies in the wall, unless a comment says otherwise.
struct WallOuts {
  std::uint8_t accepts;
  std::uint8_t seven_pairs_accepts;
  std::uint8_t in_longest_suit;
  // `accepts` again for each other seat, less what that seat would keep.
  std::uint8_t accepts_thrown;
  // Tiles in other hands that are in no pair or run, and so will soon go.
  std::uint8_t spare_accepts;
  std::uint8_t spare_pair_outs;
  std::uint8_t pair_outs;
  std::uint8_t kong_outs;
  std::uint8_t twin_outs;  // Each would complete twin runs.
  std::uint8_t waits;      // `accepts` if the hand is ready, and otherwise 0.
};

// Counts them for the choices of one decision, which share most of the work.
// The table and its prospects must outlive it, unchanged.
class WallOutsCounter {
 public:
  // A caller that has each legal discard's distance to a win, in action order,
  // may pass those. They too must outlive it.
  WallOutsCounter(const Table& table, Prospects& prospects,
                  const DistanceLanes* wins = nullptr);

  // For the hand that a legal action leaves the seat to act. After a chow or
  // pung its best discard is made. All zeros for a win, a pass in the sea zone
  // and an opening choice.
  WallOuts After(Action action);

 private:
  struct Rival {
    KindSet wanted;
    KindSet spare;
  };

  WallOuts Count(const TileBag& tiles, const Melds& melds, const Hand& hand,
                 Distance win) const;

  const SeatView view_;
  const Hand hand_;
  const TileBag wall_;
  const DistanceLanes* const wins_;
  SmallVector<Rival, kMaxPlayers - 1> rivals_;
  std::optional<LegalAnalysis> before_discard_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_CRITIC_WALL_OUTS_H_
