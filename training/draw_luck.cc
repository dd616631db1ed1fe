#include "training/draw_luck.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "env/hand/outlook.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/wait_values.h"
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

class Surprises {
 public:
  Surprises(const Table& table, const SeatValues& values, float unit)
      : table_(table),
        room_(table.room()),
        shown_(table.public_state()),
        values_(values),
        unit_(unit),
        drawer_(table.seat_to_act()),
        drawn_(table.view().own().drawn) {
    TileBag elsewhere = shown_.face_up;
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      elsewhere += table.ViewOf(seat).tiles();
    }
    for (const Tile tile : table.bonus_tiles()) elsewhere.Add(tile);
    if (shown_.indicator != kNoTile && !shown_.indicator_taken) {
      elsewhere.Add(shown_.indicator);
    }
    wall_ = elsewhere.Complement(room_.rules().tiles).With(drawn_);
    chance_per_tile_ = 1 / static_cast<float>(wall_.size());
  }

  DrawLuck Measure() {
    ForDrawer();
    for (int steps = 1; steps < room_.players(); ++steps) {
      ForOther(room_.SeatAfter(drawer_, steps));
    }
    return luck_;
  }

 private:
  float Surprise(KindSet kinds) const {
    return static_cast<float>(Contains(kinds, drawn_)) -
           static_cast<float>(wall_.CountIn(kinds)) * chance_per_tile_;
  }

  // A gain for one seat, at the others' even cost.
  void Favour(int term, Seat lucky, float surprise) {
    const float cost = surprise / static_cast<float>(room_.players() - 1);
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      luck_[seat][term] += seat == lucky ? surprise : -cost;
    }
  }

  // A win replaces every seat's prospects with its payments.
  void Settle(int term, Seat winner, const TileBag& tiles, KindSet waits) {
    const Rules& rules = room_.rules();
    const bool self_draw = winner == drawer_;
    const Win win = {tiles,
                     shown_.melds[winner],
                     shown_.wild_kinds,
                     kNoTile,
                     {.self_draw = self_draw}};
    const WaitValues worth = EstimateWaits(room_, win, waits, wall_);
    const float value = static_cast<float>(worth.total) /
                        static_cast<float>(std::max(worth.outs, 1));
    const int hits =
        BonusHits(room_, table_.bonus_tiles(), shown_.dealer, winner);
    const float scale =
        static_cast<float>((1 + hits) * rules.base_points) / unit_;
    SeatValues paid = {};
    for (Seat payer = 0; payer < rules.players; ++payer) {
      if (self_draw ? payer == winner : payer != drawer_) continue;
      const bool with_dealer =
          payer == shown_.dealer || winner == shown_.dealer;
      paid[payer] = -scale * WinPayment(rules, value, self_draw, with_dealer,
                                        shown_.streak);
      paid[winner] -= paid[payer];
    }
    // Jing points are paid whoever wins, so with jing most prospects survive.
    const float lost = rules.jing ? 0.3F : 1;
    const float surprise = Surprise(waits);
    for (Seat seat = 0; seat < rules.players; ++seat) {
      luck_[seat][term] += surprise * (paid[seat] - lost * values_[seat]);
    }
  }

  void ForDrawer() {
    const TileBag tiles = table_.view().tiles().Without(drawn_);
    const Melds& melds = shown_.melds[drawer_];
    HandAnalysis analysis(room_, Hand(tiles, melds, shown_.wild_kinds));
    const Outlook outlook = analysis.Now();
    const KindSet wins = outlook.win.missing == 1 ? outlook.win.wanted : 0;
    if (wins != 0) Settle(kSelfDraw, drawer_, tiles, wins);
    Favour(kOwnKong, drawer_,
           Surprise((tiles.AtLeast(3) | melds.pungs()) & ~wins));
    Favour(kTriplet, drawer_, Surprise(tiles.AtLeast(2) & ~wins));
    const float wild = Surprise(shown_.wild_kinds);
    Favour(kWild, drawer_, wild);
    Favour(kWildSurge, drawer_,
           wild * static_cast<float>(analysis.hand().wilds));
    int first = kFirstProgress;
    for (const Distance& shape : {outlook.win, outlook.seven_pairs,
                                  outlook.all_pungs, outlook.pure_suit}) {
      if (const int far = shape.missing - kNearest;
          far >= 0 && far < kDistances) {
        Favour(first + far, drawer_, Surprise(shape.wanted & ~wins));
      }
      first += kDistances;
    }
  }

  // The drawer may well discard what another seat needs.
  void ForOther(Seat seat) {
    const SeatView view = table_.ViewOf(seat);
    const Rules& rules = room_.rules();
    if (rules.pung) {
      Favour(kOthersPung, seat, Surprise(view.tiles().AtLeast(2)));
    }
    if (rules.direct_kong) {
      Favour(kOthersKong, seat, Surprise(view.tiles().AtLeast(3)));
    }
    if (!rules.discard_wins) return;
    const Distance distance = HandAnalysis(room_, view.hand()).WinNow();
    const KindSet waits = distance.wanted & ~shown_.wild_kinds;
    if (distance.missing == 1 && waits != 0) {
      Settle(kOthersWait, seat, view.tiles(), waits);
    }
  }

  const Table& table_;
  const Room& room_;
  const PublicState& shown_;
  const SeatValues& values_;
  float unit_;
  Seat drawer_;
  Tile drawn_;
  TileBag wall_;  // The face-down tiles before the draw.
  float chance_per_tile_;
  DrawLuck luck_ = {};
};

}  // namespace

DrawLuck LuckOfDraw(const Table& table, const SeatValues& values, float unit) {
  const SeatView view = table.view();
  // Only the lucky are asked in the sea zone, and the indicator is no surprise.
  const bool maybe_indicator = view.own().replacement && view.rules().jing;
  if (view.own().drawn == kNoTile || view.in_sea() || maybe_indicator) {
    return {};
  }
  return Surprises(table, values, unit).Measure();
}

void LuckFit::Add(const LuckWeights& luck, float advantage) {
  for (int row = 0; row < kLuckTerms; ++row) {
    const float term = luck[row];
    if (term == 0) continue;
    with_advantage_[row] += term * advantage;
    for (int column = 0; column < kLuckTerms; ++column) {
      products_[row][column] += term * luck[column];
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
      const float explained = std::inner_product(weights.begin(), weights.end(),
                                                 products_[row].begin(), 0.0F);
      weights[row] =
          (with_advantage_[row] - explained) / (products_[row][row] + kRidge);
    }
  }
  return weights;
}

}  // namespace zimo
