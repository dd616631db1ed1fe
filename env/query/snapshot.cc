#include "env/query/snapshot.h"

#include <algorithm>

#include "base/bits.h"

namespace zimo {

Snapshot TakeSnapshot(const SeatView& view) {
  const PublicState& table = view.table();
  Snapshot snapshot;
  snapshot.seat = view.seat();
  snapshot.dealer = table.dealer;
  snapshot.streak = table.streak;
  snapshot.tiles_left = table.tiles_left;
  for (const Tile tile : SetBits(view.tiles().kinds())) {
    for (int copy = view.tiles().Count(tile); copy > 0; --copy) {
      snapshot.hand.push_back(tile);
    }
  }
  snapshot.drawn = view.own().drawn;
  snapshot.after_call =
      table.phase == Phase::kTurn && snapshot.drawn == kNoTile;
  for (Seat seat = 0; seat < view.room().players(); ++seat) {
    Snapshot::Side side;
    for (const Meld& meld :
         seat == view.seat() ? view.melds() : table.melds[seat]) {
      side.melds.push_back(meld);
    }
    for (const Discard tile : table.rivers[seat]) side.discards.push_back(tile);
    side.void_suit = table.void_suits[seat];
    side.state = table.states[seat];
    side.won_on = table.won_on[seat];
    side.notes = table.notes[seat];
    snapshot.seats.push_back(side);
  }
  snapshot.offer = table.offer;
  snapshot.indicator = table.indicator;
  snapshot.replacement = view.own().replacement;
  snapshot.indicator_taken = table.indicator_taken;
  snapshot.dealer_followed = table.dealer_followed;
  snapshot.lower_indicator = table.lower_indicator;
  snapshot.jing_roll = table.jing_roll;
  snapshot.no_pung = view.own().no_pung;
  snapshot.no_kong = view.own().no_kong;
  snapshot.passed_win = view.own().passed_win;
  if (table.InOpening()) snapshot.opening = table.phase;
  snapshot.exchange_to = table.exchange_to;
  snapshot.given = view.own().given;
  snapshot.received = view.own().received;
  snapshot.asks_ready = table.phase == Phase::kReady;
  snapshot.face_down = view.own().face_down;
  snapshot.self_draw_only = view.own().self_draw_only;
  snapshot.round_wind = table.round_wind;
  return snapshot;
}

bool HasChowOrPung(const Snapshot& snapshot) {
  return snapshot.seat < snapshot.seats.size() &&
         !std::ranges::all_of(snapshot.seats[snapshot.seat].melds,
                              &Meld::IsKong);
}

int MostTilesLeft(const Rules& rules, const Snapshot& snapshot) {
  int most = kCopies * CountKinds(rules.tiles) - TilesSetAside(rules);
  if (snapshot.opening == Phase::kExchange) most -= snapshot.given.size();
  for (int seat = 0; seat < snapshot.seats.size(); ++seat) {
    const Snapshot::Side& side = snapshot.seats[seat];
    most -= side.discards.size() + side.won_on.size();
    most -= rules.ready_face_down && side.notes.declared > Declared::kAtDeal;
    most -= seat == snapshot.seat ? snapshot.hand.size()
                                  : kDealtTiles - 3 * side.melds.size();
    for (const Meld& meld : side.melds) {
      // The tile that is being added to a pung lies nowhere else.
      const bool growing =
          snapshot.offer.robbing && seat == snapshot.offer.seat &&
          meld.kind == MeldKind::kPung && meld.tile == snapshot.offer.tile;
      most -= meld.IsKong() || growing ? kCopies : 3;
    }
  }
  return most;
}

}  // namespace zimo
