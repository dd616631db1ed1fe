#include "env/view/seat_history.h"

#include <algorithm>

#include "base/bits.h"

namespace zimo {
namespace {

// Calls visit(tile) for each of a seat's discards that another has melded. The
// tile is kNoTile where a snapshot does not say which.
template <typename Visit>
void ForEachMeldedDiscard(const Room& room, const PublicState& table, Seat seat,
                          Visit visit) {
  for (int steps = 1; steps < room.players(); ++steps) {
    const Seat caller = room.SeatAfter(seat, steps);
    int nth = 0;
    for (const Meld& meld : table.melds[caller]) {
      const Tile tile = ClaimedTile(table, caller, nth++);
      if (meld.fed_by == room.players() - steps) visit(tile);
    }
  }
}

// Counts the wild tiles and the jing that the seat has discarded.
[[gnu::noinline]] SeatSetting WithSpecialDiscards(SeatSetting setting,
                                                  const Room& room,
                                                  const PublicState& table,
                                                  Seat seat) {
  const KindSet jing = room.JingKinds(table.indicator);
  for (const Tile kind : SetBits(table.wild_kinds | jing)) {
    int copies = table.rivers.Counts(seat)[kind];
    ForEachMeldedDiscard(room, table, seat,
                         [&](Tile tile) { copies += tile == kind; });
    if (Contains(table.wild_kinds, kind)) setting.wilds_discarded += copies;
    if (!Contains(jing, kind)) continue;
    (kind == table.indicator ? setting.main_jing_discarded
                             : setting.second_jing_discarded) = copies;
  }
  return setting;
}

}  // namespace

Tile ClaimedTile(const PublicState& table, Seat seat, int nth) {
  const auto& melds = table.melds[seat].slots();
  const Meld& meld = melds[nth];
  if (meld.kind >= MeldKind::kConcealedKong) return kNoTile;
  if (meld.kind != MeldKind::kChow) return meld.tile;
  const auto earlier = static_cast<int>(std::ranges::count(
      melds.begin(), melds.begin() + nth, MeldKind::kChow, &Meld::kind));
  const ChowedTiles& chowed = table.notes[seat].chowed;
  return earlier < chowed.size() ? chowed[earlier] : kNoTile;
}

bool IsFirstTurn(const Room& room, const PublicState& table, Seat seat) {
  if (!table.rivers[seat].empty() || table.AnyWinner() ||
      (table.notes[seat].has_declared() &&
       table.notes[seat].declared != Declared::kAtDeal)) {
    return false;
  }
  for (int steps = 0; steps < room.players(); ++steps) {
    for (const Meld& meld : table.melds[room.SeatAfter(seat, steps)]) {
      // A meld whose feeder is not known may have been this seat's discard.
      if (meld.kind < MeldKind::kConcealedKong &&
          (steps == 0 || meld.fed_by == 0 ||
           meld.fed_by == room.players() - steps)) {
        return false;
      }
    }
  }
  return true;
}

Seat KongFeeder(const Room& room, const PublicState& table) {
  const Offer offer = table.offer;
  if (!offer.robbing || Contains(table.melds[offer.seat].pungs(), offer.tile)) {
    return kNobody;
  }
  for (int steps = 1; steps < room.players(); ++steps) {
    const Seat seat = room.SeatAfter(offer.seat, steps);
    const auto river = table.rivers[seat];
    if (!river.empty() && river.back().tile() == offer.tile) return seat;
  }
  return kNobody;
}

int CountMeldedDiscards(const Room& room, const PublicState& table, Seat seat) {
  int count = 0;
  ForEachMeldedDiscard(room, table, seat, [&](Tile /*tile*/) { ++count; });
  return count;
}

SeatSetting SettingOf(const Room& room, const PublicState& table, Seat seat) {
  SeatSetting setting = {.declared = table.notes[seat].declared,
                         .seat_wind = static_cast<std::uint8_t>(
                             room.StepsBetween(table.dealer, seat)),
                         .round_wind = table.round_wind,
                         .fed_by_dealer = table.offer.tile != kNoTile &&
                                          table.offer.seat == table.dealer,
                         .streak = table.streak};
  if (table.wild_kinds == 0 && table.indicator == kNoTile) return setting;
  return WithSpecialDiscards(setting, room, table, seat);
}

void AddRareWays(const Room& room, const PublicState& table, Seat seat,
                 Tile tile, WinWay& way) {
  if (tile == kNoTile) return;
  // A tile on offer is already face up.
  way.last_copy = table.face_up.Count(tile) == kCopies - way.self_draw;
  if (way.self_draw) {
    way.first_turn = IsFirstTurn(room, table, seat);
    way.last = IsLastTurn(room, table, seat);
    return;
  }
  way.last_discard = IsLastTurn(room, table, table.offer.seat);
  way.first_discard = table.offer.seat == table.dealer && !table.AnyMeld() &&
                      !table.AnyWinner() && table.face_up.size() == 1;
}

}  // namespace zimo
