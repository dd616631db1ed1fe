#include "env/view/win_points.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "env/scoring/bonus_tiles.h"
#include "env/scoring/jing_points.h"
#include "env/scoring/scorer.h"
#include "env/scoring/win_facts.h"
#include "env/scoring/win_payment.h"
#include "env/view/parties.h"
#include "env/view/seat_history.h"

namespace zimo {
namespace {

using BySeat = std::array<float, kMaxPlayers>;

double Combinations(int among, int chosen) {
  double ways = chosen <= among;
  for (int i = 0; i < chosen; ++i) ways *= (among - i) / (i + 1.0);
  return ways;
}

float Binomial(int trials, int successes, float chance) {
  auto product = static_cast<float>(Combinations(trials, successes));
  for (int i = 0; i < trials; ++i) {
    product *= i < successes ? chance : 1 - chance;
  }
  return product;
}

bool IsDueAtWin(const CompiledSettlement& row) {
  return (row.at == Moment::kWin || row.at == Moment::kEnd) &&
         !row.moves_kong_money;
}

bool ReadsHiddenTiles(const CompiledSettlement& row, const PublicState& table) {
  const auto reads = [&](Fact fact) {
    return row.payers.reads().Has(fact) || row.payees.reads().Has(fact) ||
           row.liable_seat.reads().Has(fact);
  };
  const bool any_hidden_kong =
      std::ranges::any_of(table.melds, [](const Melds& melds) {
        return melds.Count(MeldKind::kHiddenKong) > 0;
      });
  return row.needs_waits || reads(Fact::kHoldsVoid) || reads(Fact::kHits) ||
         row.Counts(Counted::kTile) || row.role == TileRole::kTurned ||
         (row.Counts(Counted::kConcealedKong) && any_hidden_kong);
}

// Whether a winner that has left the hand can still pay or be paid by the row.
bool ReachesPastWinners(const CompiledSettlement& row) {
  FactRanges winner;
  for (std::size_t fact = 0; fact < kFactWords.size(); ++fact) {
    winner.Set(static_cast<Fact>(fact), 0, kFactWords[fact].most);
  }
  winner.Set(Fact::kWon, 1, 1);
  winner.Set(Fact::kWins, 0, 0);
  return !row.moves_kong_money && row.at != Moment::kDraw &&
         (row.payers.MayPass(winner) || row.payees.MayPass(winner));
}

bool FollowsFromView(const SeatView& view) {
  const Rules& rules = view.rules();
  const bool plays_on = rules.after_win != AfterWin::kEnd;
  if (rules.after_win == AfterWin::kLocked || rules.purse > 0 ||
      (plays_on && rules.jing)) {
    return false;
  }
  return std::ranges::none_of(
      view.room().rows().settlements, [&](const CompiledSettlement& row) {
        return (IsDueAtWin(row) && ReadsHiddenTiles(row, view.table())) ||
               (plays_on && ReachesPastWinners(row));
      });
}

class WinAppraisal {
 public:
  explicit WinAppraisal(const SeatView& view)
      : view_(view),
        room_(view.room()),
        table_(view.table()),
        winner_(view.seat()),
        win_(view.PendingWin()),
        unseen_(view.Unseen()),
        parties_{.winner = winner_,
                 .feeder = view.offered() ? table_.offer.seat : kNobody,
                 .robbed = table_.offer.robbing,
                 .dealer = table_.dealer,
                 .streak = table_.streak,
                 .seats_in = table_.SeatsIn(room_.players()),
                 .seats = &seats_},
        reckoning_{.winners = 1U << winner_,
                   .river_of_offer = table_.offer.robbing
                                         ? KongFeeder(room_, table_)
                                         : parties_.feeder} {
    DescribeSeats(room_, table_, parties_, {}, seats_);
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      shown_[seat].melds = table_.melds[seat];
    }
  }

  std::optional<float> Total() {
    const Score score = ScoreWin(room_, win_);
    if (!score.wins) return std::nullopt;
    float total = MeanPayment(score);
    if (room_.Reads(Fact::kNoRivalWilds)) {
      Win alone = win_;
      alone.way.no_rival_wilds = true;
      if (const Score dearer = ScoreWin(room_, alone); dearer.wins) {
        total += ChanceOfNoRivalWilds() * (MeanPayment(dearer) - total);
      }
    }
    total += static_cast<float>(Settlements());
    if (room_.rules().jing) total += MeanJing();
    return total * static_cast<float>(room_.rules().base_points);
  }

 private:
  // As far as the winner knows it.
  SeatView ViewOf(Seat seat) const {
    return seat == winner_ ? view_
                           : SeatView(room_, table_, seat, shown_[seat]);
  }

  // Over how many bonus tiles hit, which is hypergeometric. The rows may read
  // that of each payer too, which gets the whole number nearest its mean.
  float MeanPayment(const Score& score) {
    const Rules& rules = room_.rules();
    const int unseen = std::max(unseen_.size(), 1);
    const int turned = std::min<int>(
        rules.bonus_tiles, TurnsFromWall(rules) ? table_.tiles_left : unseen);
    const auto lucky_for = [&](Seat seat) {
      return turned == 0
                 ? 0
                 : unseen_.CountIn(LuckyKinds(room_, table_.dealer, seat));
    };
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      seats_[seat][Fact::kHits] =
          (2 * turned * lucky_for(seat) + unseen) / (2 * unseen);
    }
    const int lucky = lucky_for(winner_);
    double mean = 0;
    for (int hits = 0; hits <= turned; ++hits) {
      const double chance = Combinations(lucky, hits) *
                            Combinations(unseen - lucky, turned - hits) /
                            Combinations(unseen, turned);
      SettleWin<Points>(
          room_, parties_, score.facts, score.value,
          BonusOf<Points>(rules, hits),
          [&](Seat /*payer*/, Points amount, const Working* /*working*/) {
            mean += chance * static_cast<double>(amount);
          });
    }
    return static_cast<float>(mean);
  }

  Points Settlements() {
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      SetWayFacts(win_.way, seats_[seat]);
      seats_[seat][Fact::kWins] = seat == winner_;
      seats_[seat][Fact::kWon] = seat == winner_ || table_.IsOut(seat);
    }
    Points total = 0;
    for (const CompiledSettlement& row : room_.rows().settlements) {
      if (!IsDueAtWin(row)) continue;
      const Seat liable = LiableSeat(room_, row, seats_);
      for (Seat debtor = 0; debtor < room_.players(); ++debtor) {
        for (Seat payee = 0; payee < room_.players(); ++payee) {
          const Seat payer = liable == kNobody ? debtor : liable;
          const int sign = (payee == winner_) - (payer == winner_);
          if (sign != 0 && payee != debtor &&
              row.payers.Passes(seats_[debtor]) &&
              row.payees.Passes(seats_[payee])) {
            total += sign * Owed(row, debtor, payee);
          }
        }
      }
    }
    return total;
  }

  Points Owed(const CompiledSettlement& row, Seat debtor, Seat payee) const {
    if (row.counted == 0) return row.points;
    const int count = row.of == Whose::kPayee
                          ? reckoning_.Count(row, ViewOf(payee), debtor)
                          : reckoning_.Count(row, ViewOf(debtor), payee);
    return std::min<Points>(Points{count} * row.points, kMaxShare);
  }

  // The chance that one unseen jing or wild tile is in each seat's hand.
  // Players keep those, so every tile that a seat was dealt or has kept could
  // be it.
  BySeat ChancesToHold() const {
    BySeat chances = {};
    auto places = static_cast<float>(unseen_.size());
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      if (seat == winner_) continue;
      float kept = 0;
      for (const Discard discard : table_.rivers[seat]) {
        if (discard.source() == Discard::kFromHand) kept += 1;
        if (discard.source() == Discard::kUnknown) kept += 0.5F;
      }
      chances[seat] = kept + static_cast<float>(kDealtTiles -
                                                3 * table_.melds[seat].size());
      places += kept;
    }
    const float held = std::reduce(chances.begin(), chances.end());
    for (float& chance : chances) chance /= std::max(places, held + 1);
    return chances;
  }

  float ChanceOfNoRivalWilds() const {
    const BySeat chances = ChancesToHold();
    return Binomial(unseen_.CountIn(table_.wild_kinds), 0,
                    std::reduce(chances.begin(), chances.end()));
  }

  // What the winner collects for its jing, less what it pays for the others'.
  float MeanJing() const {
    const JingPoints& values = room_.rules().jing_points;
    const Tile main = table_.indicator;
    const Tile second = room_.NextKind(main);
    const auto points_of = [&](int mains, int seconds) {
      return values.main * mains + values.second * seconds;
    };
    const auto known_points = [&](Seat seat) {
      return points_of(reckoning_.CopiesOwned(ViewOf(seat), main),
                       reckoning_.CopiesOwned(ViewOf(seat), second));
    };
    const int free_mains = values.main > 0 ? unseen_.Count(main) : 0;
    const int free_seconds = values.second > 0 ? unseen_.Count(second) : 0;
    const BySeat chances = ChancesToHold();
    const float held_by_any = std::reduce(chances.begin(), chances.end());
    int known_in_all = 0;
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      known_in_all += known_points(seat);
    }

    float total = 0;
    for (Seat seat = 0; seat < room_.players(); ++seat) {
      const float chance = chances[seat];
      for (int mains = 0; mains <= free_mains; ++mains) {
        for (int seconds = 0; seconds <= free_seconds; ++seconds) {
          const float odds = Binomial(free_mains, mains, chance) *
                             Binomial(free_seconds, seconds, chance);
          if (odds == 0) continue;
          const int elsewhere = free_mains - mains + free_seconds - seconds;
          const float sole =
              known_in_all > known_points(seat)
                  ? 0
                  : Binomial(elsewhere, 0,
                             (held_by_any - chance) / (1 - chance));
          total += odds * (1 - sole) * JingGain(seat, mains, seconds, false);
          if (sole > 0) {
            total += odds * sole * JingGain(seat, mains, seconds, true);
          }
        }
      }
    }
    return total;
  }

  // What a seat's jing bring the winner, if it has so many beyond those known.
  float JingGain(Seat seat, int mains, int seconds, bool sole) const {
    const JingPoints& values = room_.rules().jing_points;
    const SeatView owner = ViewOf(seat);
    mains += reckoning_.CopiesOwned(owner, table_.indicator);
    seconds += reckoning_.CopiesOwned(owner, room_.NextKind(table_.indicator));
    const int held = values.main * mains + values.second * seconds;
    if (held == 0) return 0;
    Points each = JingPayment(values, mains, seconds, sole, nullptr);
    const int others = room_.players() - 1;
    if (seat == winner_) return static_cast<float>(others * each);
    if (values.feeder_pays_surge) {
      const auto liable = reckoning_.JingLiabilities(owner, held, sole);
      each +=
          liable[winner_] * others - std::reduce(liable.begin(), liable.end());
    }
    return static_cast<float>(-each);
  }

  const SeatView& view_;
  const Room& room_;
  const PublicState& table_;
  const Seat winner_;
  const Win win_;
  const TileBag unseen_;
  FactsBySeat seats_;
  const WinParties parties_;
  const Reckoning reckoning_;
  std::array<PrivateState, kMaxPlayers> shown_;
};

}  // namespace

std::optional<float> PointsForWin(const SeatView& view) {
  const bool has_tile = view.offered() || view.own().drawn != kNoTile;
  if (!has_tile || !FollowsFromView(view)) return std::nullopt;
  return WinAppraisal(view).Total();
}

}  // namespace zimo
