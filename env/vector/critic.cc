#include "env/vector/critic.h"

#include <algorithm>
#include <cstddef>

#include "env/hand/outlook.h"
#include "env/scoring/bonus_tiles.h"

namespace zimo {

void EncodeCriticInputs(const Table& table, CriticInputs& out) {
  const Room& room = table.room();
  const PublicState& shown = table.public_state();
  out = {};
  for (int steps = 0; steps < room.players(); ++steps) {
    const Seat seat = room.SeatAfter(table.seat_to_act(), steps);
    out.bonus_hits[steps] =
        BonusHits(room, table.bonus_tiles(), shown.dealer, seat);
    if (steps == 0) continue;
    const SeatView view = table.ViewOf(seat);
    EncodeCounts(view.tiles(), out.hands[steps - 1]);
    // A seat that has had its sea-zone draw holds 14 tiles and no more hope.
    if (view.tiles().size() % 3 != 1) continue;
    HandAnalysis analysis(room, view.hand());
    DescribeHand(HandSetting(view), view.tiles(), view.melds(), analysis.hand(),
                 analysis.Now(), out.outlooks[steps - 1]);
  }
  const std::size_t draws =
      std::min(out.next_draws.size(), table.undrawn().size());
  for (std::size_t i = 0; i < draws; ++i) {
    out.next_draws[i] = table.undrawn()[i] + 1;
  }
}

Layout CriticLayout() {
  using Struct = CriticInputs;
  return {ZIMO_FIELD(outlooks), ZIMO_FIELD(bonus_hits), ZIMO_FIELD(hands),
          ZIMO_FIELD(next_draws)};
}

}  // namespace zimo
