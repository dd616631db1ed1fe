#include "env/scoring/scorer.h"

#include <algorithm>
#include <limits>
#include <span>
#include <tuple>

#include "base/bits.h"
#include "env/hand/completion.h"
#include "env/hand/hand.h"
#include "env/scoring/code_scorer.h"
#include "env/scoring/readings.h"
#include "env/scoring/win_facts.h"
#include "env/scoring/win_payment.h"
#include "env/scoring/zui.h"

namespace zimo {
namespace {

constexpr int kEveryReading = std::numeric_limits<int>::max();
// With fewer, a hand has too few readings to repay working out ceilings.
constexpr int kFewestWildsToPrune = 4;

// Zui alone need no facts, and can give up on a reading that is under way.
Score BestZui(const Room& room, const Hand& hand, const ZuiScorer& scorer,
              int most_readings) {
  Score best;
  // An estimate must see the same readings always, as encoders depend on it.
  const bool prunes =
      most_readings == kEveryReading && hand.wilds >= kFewestWildsToPrune;
  ForEachReading(
      room, hand,
      [&](const Reading& reading) {
        scorer.Improve(reading, best);
        return --most_readings > 0;
      },
      [&](const Reading& reading, const Unplaced& rest) {
        return !prunes || !best.wins ||
               scorer.Ceiling(reading, rest) > best.count;
      });
  if (best.wins) best.value = ValueOfCount(room.rules(), best.count);
  return best;
}

// What the other seats would pay in all, as far as the win itself tells.
Points TotalPaid(const Room& room, const Win& win, const Facts& facts,
                 int count) {
  const int players = room.players();
  const bool self_draw = win.way.self_draw;
  const int dealer = win.setting.seat_wind == 0  ? 0
                     : win.setting.fed_by_dealer ? 1
                                                 : players - 1;
  const WinParties parties = {.feeder = self_draw ? kNobody : Seat{1},
                              .robbed = win.way.rob,
                              .dealer = static_cast<Seat>(dealer),
                              .streak = win.setting.streak,
                              .seats_in = (1U << players) - 1};
  Points total = 0;
  SettleWin<Points>(
      room, parties, facts, ValueOfCount(room.rules(), count), {},
      [&](Seat, Points amount, const Working*) { total += amount; });
  return total;
}

// Keeps the best of the readings that pass the room's conditions.
class Judge {
 public:
  // `least_wait` is what the cheapest of the hand's discard wins counts.
  Judge(const Room& room, const Win& win, const CodeScorer& code,
        std::span<const CompiledTest> conditions, int least_wait, Score& best)
      : room_(room),
        win_(win),
        code_(code),
        conditions_(conditions),
        least_wait_(least_wait),
        best_(best) {}

  void Consider(const Reading& reading, Facts& facts) {
    if (!code_.exists()) {
      const int count = room_.patterns().Count(facts);
      if (Prefers(count, facts)) Keep(reading, facts, count);
      return;
    }
    const Score own = code_.ScoreOf(reading);
    facts[Fact::kValue] = std::min(own.count, WordOf(Fact::kValue).most);
    if (!Prefers(own.count, facts)) return;
    Keep(reading, facts, own.count);
    best_.zui = own.zui;
    best_.fans = own.fans;
  }

 private:
  bool Prefers(int count, Facts& facts) {
    const Rules& rules = room_.rules();
    const bool by_payment = rules.best_reading == BestReading::kPayment;
    if (best_.wins && !by_payment && count <= best_.count) return false;
    facts[Fact::kAboveLeastWait] = count > least_wait_;
    for (const CompiledTest& condition : conditions_) {
      if (condition.test.Passes(facts)) continue;
      if (!best_.wins) best_.unmet = &condition;
      return false;
    }
    if (!by_payment) return true;
    const std::tuple standing(count >= rules.min_value,
                              TotalPaid(room_, win_, facts, count), count);
    if (best_.wins && standing <= standing_) return false;
    standing_ = standing;
    return true;
  }

  void Keep(const Reading& reading, const Facts& facts, int count) {
    best_.wins = true;
    best_.count = count;
    best_.value = ValueOfCount(room_.rules(), count);
    best_.groups = reading.groups;
    best_.singles = reading.singles;
    best_.table = code_.exists() ? nullptr : &room_.patterns();
    best_.facts = facts;
    best_.unmet = nullptr;
  }

  const Room& room_;
  const Win& win_;
  const CodeScorer& code_;
  std::span<const CompiledTest> conditions_;
  int least_wait_;
  Score& best_;
  std::tuple<bool, Points, int> standing_;
};

bool HoldsVoidTile(const Win& win) {
  if (win.void_kinds == 0) return false;
  const KindSet naturals =
      (win.hand.kinds() & ~win.wild_kinds) | win.melds.Tiles().kinds() |
      (Kind(win.tile) & ~(win.way.self_draw ? win.wild_kinds : 0));
  return (naturals & win.void_kinds) != 0;
}

// The kinds, among `candidates`, that would win the hand if discarded to it.
KindSet DiscardWaits(const Room& room, const Win& win, KindSet candidates) {
  KindSet waits = 0;
  for (const Tile tile : SetBits(candidates)) {
    if (WinsOnOffer(room, win.hand, win.melds, win.wild_kinds, tile)) {
      waits |= Kind(tile);
    }
  }
  return waits;
}

Score Judged(const Room& room, const Win& win, KindSet waits,
             std::span<const CompiledTest> conditions, int least_wait,
             int most_readings) {
  Score best;
  WinFacts facts(room, win, waits);
  const CodeScorer code(room, win, waits);
  Judge judge(room, win, code, conditions, least_wait, best);
  ForEachReading(room, CompleteHand(win), [&](const Reading& reading) {
    facts.ForEachPlacing(reading,
                         [&](Facts& one) { judge.Consider(reading, one); });
    return --most_readings > 0;
  });
  return best;
}

// The least that a plain discard to the hand would count, whatever the room's
// conditions.
[[gnu::noinline]] int LeastWait(const Room& room, Win win, int most_readings) {
  const KindSet waits = DiscardWaits(
      room, win,
      room.rules().tiles & ~(win.hand + win.melds.Tiles()).AtLeast(kCopies));
  win.way = {};
  win.setting.fed_by_dealer = false;
  int least = kMaxValue;
  for (const Tile tile : SetBits(waits)) {
    win.tile = tile;
    least =
        std::min(least, Judged(room, win, waits, {}, 0, most_readings).count);
    if (least == 0) break;
  }
  return least;
}

// `known_waits` surely win on a discard; the `possible_waits` are tested.
Score ScoreWith(const Room& room, const Win& win, KindSet known_waits,
                KindSet possible_waits, int most_readings) {
  if (HoldsVoidTile(win)) return {};
  const bool by_zui = room.rules().scoring == Scoring::kZui;
  const KindSet waits =
      by_zui || room.Reads(Fact::kSingleWait)
          ? known_waits | DiscardWaits(room, win, possible_waits)
          : 0;
  const int least_wait = room.Reads(Fact::kAboveLeastWait) && !win.way.self_draw
                             ? LeastWait(room, win, most_readings)
                             : kMaxValue;
  if (by_zui && !room.has_rare_rules()) {
    return BestZui(room, CompleteHand(win), ZuiScorer(room.rules(), win, waits),
                   most_readings);
  }
  return Judged(room, win, waits, room.rows().conditions, least_wait,
                most_readings);
}

}  // namespace

Score ScoreWin(const Room& room, const Win& win) {
  return ScoreWith(room, win, 0, room.rules().tiles, kEveryReading);
}

Score ScoreFirstReadings(const Room& room, const Win& win, int most_readings) {
  return ScoreWith(room, win, 0, room.rules().tiles, most_readings);
}

int EstimateWin(const Room& room, const Win& win, KindSet waits,
                int most_readings) {
  if (room.rules().ready_call == ReadyCall::kAnyTurn &&
      win.setting.declared == Declared::kNo) {
    return EstimateWin(room, AsIfDeclared(room.rules(), win), waits,
                       most_readings);
  }
  if (HasOnlyOfficialFan(room.rules())) {
    Score score;
    score.count = CountOfficial(room, win);
    score.wins = score.count > 0;
    return CountsEnough(room.rules(), win.way, score)
               ? ValueOfCount(room.rules(), score.count)
               : 0;
  }
  const Score score = ScoreWith(room, win, waits & ~win.wild_kinds,
                                win.wild_kinds, most_readings);
  return CountsEnough(room.rules(), win.way, score) ? score.value : 0;
}

}  // namespace zimo
