#include "env/critic/draw_luck.h"

#include <bit>
#include <cstdint>
#include <numeric>

#include "base/bits.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/win_payment.h"

namespace zimo {
namespace {

// Progress counts apart for hands two, three and four tiles from each shape.
constexpr int kNearest = 2;
constexpr int kDistances = 3;

enum Term : std::uint8_t {
  kSelfDraw,
  kOwnKong,
  kWild,
  kWildSurge,
  kOthersWait,
  kOthersPung,
  kOthersKong,
  kTriplet,
  kFirstProgress,
};
static_assert(kFirstProgress + 4 * kDistances == kLuckTerms);

// The tiles that the last draw might have been. Every seat knows where the
// lower indicator lies, so it is not among them.
TileBag PossibleDraws(const Table& table) {
  const TileBag tiles = FaceDownTiles(table).With(table.view().own().drawn);
  const Tile lower = table.public_state().lower_indicator;
  const int place = table.indicator_place() - 1;
  const bool in_wall =
      lower != kNoTile && place >= 0 && place < std::ssize(table.undrawn());
  return in_wall ? tiles.Without(lower) : tiles;
}

class LuckMeter {
 public:
  LuckMeter(const Table& table, Prospects& prospects, const SeatValues& values,
            float unit)
      : table_(table),
        prospects_(prospects),
        room_(table.room()),
        shown_(table.public_state()),
        values_(values),
        unit_(unit),
        drawer_(table.seat_to_act()),
        drawn_(table.view().own().drawn),
        wall_(PossibleDraws(table)),
        chance_per_tile_(1 / static_cast<float>(wall_.size())) {
    const unsigned seats = shown_.SeatsIn(room_.players());
    const float cost = 1 / static_cast<float>(std::popcount(seats) - 1);
    for (Seat lucky = 0; lucky < kMaxPlayers; ++lucky) {
      for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
        shares_[lucky][seat] = ((seats >> seat) & 1) == 0 ? 0
                               : seat == lucky            ? 1
                                                          : -cost;
      }
    }
  }

  DrawLuck Measure() {
    ForDrawer();
    for (int steps = 1; steps < room_.players(); ++steps) {
      ForOther(room_.SeatAfter(drawer_, steps));
    }
    return luck_;
  }

 private:
  // Whether the tile drawn is one of `kinds`, less the chance that it would be.
  float Luck(KindSet kinds) const {
    return static_cast<float>(Contains(kinds, drawn_)) -
           static_cast<float>(wall_.CountIn(kinds)) * chance_per_tile_;
  }

  // A gain for one seat, at the others' even cost.
  void Favour(int term, Seat lucky, float luck) {
#pragma GCC unroll 4
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
      luck_[seat][term] += luck * shares_[lucky][seat];
    }
  }

  // A win replaces every seat's prospects with its payments.
  void Settle(int term, Seat winner, float value, KindSet waits) {
    const Rules& rules = room_.rules();
    // Bonus tiles that come from the wall would depend on the draw.
    const Bonus<float> bonus =
        rules.bonus_from == BonusFrom::kWall
            ? ExpectedBonus(room_, shown_.dealer, winner)
            : BonusOf<float>(rules, BonusHits(room_, table_.bonus_tiles(),
                                              shown_.dealer, winner));
    const float scale = static_cast<float>(rules.base_points) / unit_;
    SeatValues paid = {};
    SettleWin(room_,
              table_.PartiesTo(winner, winner == drawer_ ? kNobody : drawer_),
              {}, value, bonus,
              [&](Seat payer, float amount, const Working* /*working*/) {
                paid[payer] -= scale * amount;
                paid[winner] += scale * amount;
              });
    // Jing points are paid whoever wins, so with jing most prospects survive.
    // They do too where play goes on, except those of a winner who is out.
    const bool plays_on = rules.after_win != AfterWin::kEnd;
    const float lost = rules.jing || plays_on ? 0.3F : 1;
    const bool leaves = rules.after_win == AfterWin::kOut;
    const float luck = Luck(waits);
    for (Seat seat = 0; seat < rules.players; ++seat) {
      luck_[seat][term] +=
          luck *
          (paid[seat] - (leaves && seat == winner ? 1 : lost) * values_[seat]);
    }
  }

  void ForDrawer() {
    const Prospect& prospect = prospects_.Of(table_, drawer_);
    const TileBag& tiles = prospect.tiles;
    const Melds& melds = shown_.melds[drawer_];
    const Outlook& outlook = prospect.outlook;
    const KindSet wins = prospect.waits;
    if (wins != 0) Settle(kSelfDraw, drawer_, prospect.self_draw_value, wins);
    Favour(kOwnKong, drawer_, Luck((tiles.AtLeast(3) | melds.pungs()) & ~wins));
    Favour(kTriplet, drawer_, Luck(tiles.AtLeast(2) & ~wins));
    const float wild = Luck(shown_.wild_kinds);
    Favour(kWild, drawer_, wild);
    Favour(kWildSurge, drawer_, wild * static_cast<float>(prospect.wilds));
    int first = kFirstProgress;
    for (const Distance& shape : {outlook.win, outlook.seven_pairs,
                                  outlook.all_pungs, outlook.pure_suit}) {
      if (const int far = shape.missing - kNearest;
          far >= 0 && far < kDistances) {
        Favour(first + far, drawer_, Luck(shape.wanted & ~wins));
      }
      first += kDistances;
    }
  }

  // The drawer may well discard what another seat needs.
  void ForOther(Seat seat) {
    const SeatView view = table_.ViewOf(seat);
    const Rules& rules = room_.rules();
    if (shown_.IsOut(seat)) return;
    if (rules.pung) {
      Favour(kOthersPung, seat, Luck(view.tiles().AtLeast(2)));
    }
    if (rules.direct_kong) {
      Favour(kOthersKong, seat, Luck(view.tiles().AtLeast(3)));
    }
    if (!rules.discard_wins) return;
    const Prospect& prospect = prospects_.Of(table_, seat);
    if (const KindSet waits = prospect.waits & ~shown_.wild_kinds; waits != 0) {
      Settle(kOthersWait, seat, prospect.discard_value, waits);
    }
  }

  const Table& table_;
  Prospects& prospects_;
  const Room& room_;
  const PublicState& shown_;
  const SeatValues& values_;
  float unit_;
  Seat drawer_;
  Tile drawn_;
  TileBag wall_;  // The face-down tiles before the draw.
  float chance_per_tile_;
  std::array<SeatValues, kMaxPlayers> shares_;  // Of each lucky seat's gain.
  DrawLuck luck_ = {};
};

}  // namespace

DrawLuck LuckOfDraw(const Table& table, Prospects& prospects,
                    const SeatValues& values, float unit) {
  const SeatView view = table.view();
  // The luck must average zero, so some draws are left out. In the sea zone a
  // seat is asked only if its draw wins, an indicator is seen before it is
  // drawn, and opening choices are made with the dealer's first draw in hand.
  // A seat that is declaring has had its draw counted.
  const bool chosen_after =
      (view.rules().exchange || view.rules().void_suit ||
       view.rules().ready_at_deal) &&
      view.table().tiles_left + kDealtTiles * view.room().players() + 1 ==
          view.room().wall_size() - TilesSetAside(view.rules());
  const bool maybe_indicator =
      (view.own().replacement && view.rules().jing) ||
      (view.rules().lower_jing && table.indicator_place() == 0);
  if (view.own().drawn == kNoTile || view.in_sea() || maybe_indicator ||
      chosen_after || view.notes().declared == Declared::kDeclaring) {
    return {};
  }
  return LuckMeter(table, prospects, values, unit).Measure();
}

void LuckFit::Add(const LuckWeights& luck, float advantage) {
  for (int row = 0; row < kLuckTerms; ++row) {
    const float term = luck[row];
    if (term == 0) continue;
    sums_[kWithAdvantage + row] += term * advantage;
    for (int column = 0; column < kLuckTerms; ++column) {
      sums_[row * kLuckTerms + column] += term * luck[column];
    }
  }
}

// The terms are nearly independent, so solving for each in turn soon settles.
LuckWeights LuckFit::Solve() const {
  constexpr int kSweeps = 8;
  // About two events' worth, which keeps a rare term from fitting noise.
  constexpr float kRidge = 2;
  LuckWeights weights = {};
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int row = 0; row < kLuckTerms; ++row) {
      weights[row] = 0;
      const float* products = &sums_[row * kLuckTerms];
      const float explained =
          std::inner_product(weights.begin(), weights.end(), products, 0.0F);
      weights[row] =
          (sums_[kWithAdvantage + row] - explained) / (products[row] + kRidge);
    }
  }
  return weights;
}

}  // namespace zimo
