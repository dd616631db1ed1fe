#include "env/view/parties.h"

#include <algorithm>
#include <utility>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/win_facts.h"
#include "env/view/seat_history.h"

namespace zimo {
namespace {

KindSet KindsCounted(const CompiledSettlement& row, const SeatView& owner,
                     Tile turned) {
  const Room& room = owner.room();
  const KindSet kinds = row.tiles != 0 ? row.tiles : room.rules().tiles;
  const KindSet jing = room.JingKinds(owner.table().indicator);
  if (row.role == TileRole::kJing) return kinds & jing;
  if (row.role == TileRole::kNotJing) return kinds & ~jing;
  if (row.role == TileRole::kAny) return kinds;
  return turned == kNoTile ? 0 : kinds & Kind(room.NextKind(turned));
}

int CountInMelds(const CompiledSettlement& row, const SeatView& owner,
                 Seat other, Tile kind) {
  using enum Counted;
  const SeatNotes& notes = owner.notes();
  const int count =
      row.Counts(kFirstClaim) &&
      Contains(notes.first_claims.kinds &
                   owner.table().notes[other].first_discards.kinds,
               kind);
  if (row.prompt && Contains(notes.late_kongs.kinds, kind)) return count;
  for (const Meld& meld : owner.melds()) {
    if (!meld.IsKong() || meld.tile != kind) continue;
    if (meld.kind == MeldKind::kConcealedKong) {
      return count + row.Counts(kConcealedKong);
    }
    if (Contains(notes.added_kongs.kinds, kind)) {
      return count + row.Counts(kAddedKong);
    }
    const bool fed =
        meld.fed_by == owner.room().StepsBetween(owner.seat(), other);
    return count + row.Counts(kDirectKong) + (fed && row.Counts(kFedKong));
  }
  return count;
}

// A tile that has just been won on is the winners', and not the river's.
int CopiesInRiver(const Reckoning& reckoning, const SeatView& owner,
                  Tile kind) {
  return owner.table().rivers.Counts(owner.seat())[kind] -
         (kind == owner.table().offer.tile &&
          owner.seat() == reckoning.river_of_offer);
}

}  // namespace

void DescribeSeats(const Room& room, const PublicState& table,
                   const WinParties& parties, std::span<const Tile> bonus_tiles,
                   FactsBySeat& seats) {
  const auto melds_fed = [&](Seat feeder, Seat owner) {
    const int steps = room.StepsBetween(owner, feeder);
    return steps == 0
               ? 0
               : std::ranges::count(table.melds[owner], steps, &Meld::fed_by);
  };
  for (Seat seat = 0; seat < room.players(); ++seat) {
    Facts& facts = seats[seat];
    if (room.has_rare_rules()) {
      SetSeatFacts(table.melds[seat], SettingOf(room, table, seat), facts);
    }
    parties.Describe(seat, facts);
    if (parties.winner == kNobody) continue;
    facts[Fact::kFedMelds] = melds_fed(seat, parties.winner);
    facts[Fact::kTookMelds] = melds_fed(parties.winner, seat);
    facts[Fact::kHits] = BonusHits(room, bonus_tiles, table.dealer, seat);
  }
}

Seat LiableSeat(const Room& room, const CompiledSettlement& row,
                const FactsBySeat& seats) {
  for (Seat seat = 0; seat < room.players() && !row.liable_seat.empty();
       ++seat) {
    if (row.liable_seat.Passes(seats[seat])) return seat;
  }
  return kNobody;
}

int Reckoning::CopiesOwned(const SeatView& owner, Tile kind) const {
  const bool just_won =
      kind == owner.table().offer.tile && ((winners >> owner.seat()) & 1) != 0;
  return owner.tiles().Count(kind) + owner.melds().Tiles().Count(kind) +
         CopiesInRiver(*this, owner, kind) + (owner.own().face_down == kind) +
         just_won;
}

int Reckoning::Count(const CompiledSettlement& row, const SeatView& owner,
                     Seat other) const {
  const PublicState& table = owner.table();
  const TileBag melded = owner.melds().Tiles();
  KindSet first_claims = 0;
  for (const SeatNotes& notes : table.notes) {
    first_claims |= notes.first_claims.kinds;
  }
  int total = 0;
  for (const Tile kind : SetBits(KindsCounted(row, owner, turned))) {
    const int in_river = CopiesInRiver(*this, owner, kind);
    int count = CountInMelds(row, owner, other, kind);
    if (row.Counts(Counted::kTile)) {
      count +=
          CopiesOwned(owner, kind) + table.won_on[owner.seat()].Count(kind);
    } else if (row.Counts(Counted::kShownTile)) {
      count += melded.Count(kind) + in_river;
    }
    count += row.Counts(Counted::kFirstDiscard) && in_river > 0 &&
             Contains(owner.notes().first_discards.kinds & ~first_claims, kind);
    total += count * (row.by_rank ? RankValue(kind) : 1);
  }
  return total;
}

std::array<Points, kMaxPlayers> Reckoning::JingLiabilities(
    const SeatView& owner, int points_in_all, bool sole) const {
  const Room& room = owner.room();
  const PublicState& table = owner.table();
  const Seat seat = owner.seat();
  const JingPoints& values = room.rules().jing_points;
  const auto points_of = [&](Tile tile) {
    if (tile == table.indicator) return values.main;
    return tile == room.NextKind(table.indicator) ? values.second : 0;
  };
  SmallVector<std::pair<Seat, int>, kSetsInHand + 1> claims;
  int nth = 0;
  for (const Meld& meld : table.melds[seat]) {
    const int points = points_of(ClaimedTile(table, seat, nth++));
    if (points == 0 || meld.fed_by == 0) continue;
    claims.push_back({room.SeatAfter(seat, meld.fed_by), points});
  }
  const Offer offer = table.offer;
  if (((winners >> seat) & 1) != 0 && points_of(offer.tile) > 0) {
    claims.push_back({offer.seat, points_of(offer.tile)});
  }

  std::array<Points, kMaxPlayers> liable = {};
  int held = points_in_all;
  for (const auto& [feeder, points] : claims) held -= points;
  for (const auto& [feeder, points] : claims) {
    liable[feeder] += SurgedJingPoints(values, held + points) -
                      SurgedJingPoints(values, held) - points;
    held += points;
  }
  if (sole && !claims.empty()) {
    liable[claims[claims.size() - 1].first] +=
        Points{values.sole_multiplier - 1} * SurgedJingPoints(values, held);
  }
  return liable;
}

}  // namespace zimo
