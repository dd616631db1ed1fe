#include "env/scoring/playable.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/bits.h"
#include "base/random.h"
#include "env/hand/completion.h"
#include "env/rules/presets.h"
#include "env/scoring/code_scorer.h"
#include "env/scoring/made_up_win.h"
#include "env/scoring/readings.h"
#include "env/scoring/win_facts.h"

namespace zimo {
namespace {

constexpr int kFar = std::numeric_limits<int>::max();

// How far one reading of a win is from what is sought; 0 if it is that. `count`
// is what the reading counts.
using Cost = std::function<int(const MadeUpWin&, const Facts&, int count)>;

int LeastCost(const Room& room, const MadeUpWin& made, const Cost& cost) {
  constexpr int kMostReadings = 16;
  const Win& win = made.win;
  KindSet waits = 0;
  if (room.Reads(Fact::kSingleWait)) {
    for (const Tile tile : SetBits(room.rules().tiles)) {
      if (WinsOnOffer(room, win.hand, win.melds, win.wild_kinds, tile)) {
        waits |= Kind(tile);
      }
    }
  }
  const CodeScorer code(room, win, waits);
  WinFacts facts(room, win, waits);
  int least = kFar;
  int readings = 0;
  ForEachReading(room, CompleteHand(win), [&](const Reading& reading) {
    const Score score = code.ScoreOf(reading);
    facts.ForEachPlacing(reading, [&](Facts& one) {
      const int count =
          code.exists() ? score.count : room.patterns().Count(one);
      one[Fact::kValue] = std::min(count, WordOf(Fact::kValue).most);
      one[Fact::kHits] = made.hits;
      one[Fact::kLive] = 1;
      one[Fact::kAboveLeastWait] = !win.way.self_draw && win.way.last_copy;
      least = std::min(least, cost(made, one, count));
    });
    return least > 0 && ++readings < kMostReadings;
  });
  return least;
}

// Hill climbing with restarts. A change that leaves the cost as it was is kept,
// so the climb also wanders where it has no slope to follow.
bool FindWin(const Room& room, const Cost& cost) {
  constexpr int kMostTries = 500000;
  constexpr int kSteps = 150;  // Without a gain, before it starts again.
  int tries = 0;
  Random random(StreamSeed(0));
  const auto any_gene = [&random] {
    return static_cast<std::uint16_t>(random.Below(1 << 16));
  };
  const auto cost_of = [&](const WinGenes& genes) {
    ++tries;
    const std::optional<MadeUpWin> made = MakeUpWin(room, genes);
    return made ? LeastCost(room, *made, cost) : kFar;
  };
  while (tries < kMostTries) {
    WinGenes genes;
    std::ranges::generate(genes, any_gene);
    int least = cost_of(genes);
    for (int idle = 0; idle < kSteps && least > 0 && least < kFar; ++idle) {
      WinGenes changed = genes;
      for (int i = 0; i < 3; ++i) {
        changed[random.Below(changed.size())] = any_gene();
      }
      const int own = cost_of(changed);
      if (own < least) idle = 0;
      if (own > least) continue;
      least = own;
      genes = changed;
    }
    if (least == 0) return true;
  }
  return false;
}

Cost ToPass(const FactTest& test) {
  return [&test](const MadeUpWin& made, const Facts& facts, int /*count*/) {
    return test.Shortfall(facts, made.payer);
  };
}

int ShortOfConditions(const Room& room, const Facts& facts) {
  int shortfall = 0;
  for (const CompiledTest& row : room.rows().conditions) {
    shortfall += row.test.Shortfall(facts, facts);
  }
  return shortfall;
}

// As ToPass, for a hand that is also a win under the room's conditions.
Cost ToWinAndPass(const Room& room, const FactTest& test) {
  return [&](const MadeUpWin& made, const Facts& facts, int /*count*/) {
    return test.Shortfall(facts, made.payer) + ShortOfConditions(room, facts);
  };
}

Status CheckWinnable(const Room& room) {
  const Rules& rules = room.rules();
  const auto& conditions = room.rows().conditions;
  int most = 0;
  const auto to_win = [&](bool claimed) -> Cost {
    return [&, claimed](const MadeUpWin& made, const Facts& facts, int count) {
      const bool self_draw = made.win.way.self_draw;
      const int cost = ShortOfConditions(room, facts) + (claimed && self_draw);
      if (cost == 0) most = std::max(most, count);
      const int least =
          std::max(rules.min_value, self_draw ? 0 : rules.min_claim_value);
      return cost + std::max(least - count, 0);
    };
  };
  if (FindWin(room, to_win(false))) {
    most = 0;
    if (rules.min_claim_value == 0 || FindWin(room, to_win(true))) return Ok();
    return BadInput("nobody can win on another's tile: min_claim_value is ",
                    rules.min_claim_value,
                    ", but the best such win found counts ", most);
  }
  for (const CompiledTest& row : conditions) {
    if (FindWin(room, ToPass(row.test))) continue;
    return BadInput(
        "nobody can win: no hand was found that passes the condition ",
        Quoted(row.name));
  }
  if (most == 0 && conditions.size() > 1) {
    return BadInput(
        "nobody can win: no hand was found that passes all the conditions "
        "together");
  }
  if (rules.min_value == 0) {
    return BadInput(
        "nobody can win: no complete hand was found among these tiles");
  }
  return BadInput("nobody can win: min_value is ", rules.min_value,
                  ", but the best win found counts ", most);
}

// A row that comes with the preset may be left idle by another change.
template <typename Row>
Status CheckApplies(const Room& room, std::string_view list, const Row& row,
                    const FactTest& test, std::vector<Row> Rules::* rows) {
  if (std::ranges::count(room.rules().*rows, row) == 0 ||
      std::ranges::count(StartOf(room.rules()).*rows, row) > 0 ||
      FindWin(room, ToWinAndPass(room, test))) {
    return Ok();
  }
  return BadInput(
      list, ": ", Quoted(row.name),
      " could never apply: no win in this room was found that passes ",
      Quoted(Join(row.when, ", ")),
      test.reads().Has(Fact::kFed) || test.reads().Has(Fact::kFedMelds)
          ? "; a word about the payer starts with payer."
          : "");
}

}  // namespace

Status CheckPlayable(const Rules& rules) {
  ZIMO_ASSIGN_OR_RETURN(const Room room, Room::Create(rules));
  ZIMO_RETURN_IF_ERROR(CheckWinnable(room));
  const CompiledRows& rows = room.rows();
  for (int row = 0; row < std::ssize(rules.patterns); ++row) {
    ZIMO_RETURN_IF_ERROR(CheckApplies(room, "patterns", rules.patterns[row],
                                      rows.patterns.test(row),
                                      &Rules::patterns));
  }
  for (const CompiledPayment& row : rows.payments) {
    ZIMO_RETURN_IF_ERROR(CheckApplies<PaymentRow>(room, "payments", row,
                                                  row.test, &Rules::payments));
  }
  for (const CompiledTest& row : rows.liable) {
    ZIMO_RETURN_IF_ERROR(
        CheckApplies<TestRow>(room, "liable", row, row.test, &Rules::liable));
  }
  for (const auto& [name, test] :
       {std::pair("ready_when", &rows.ready_when),
        std::pair("must_win_when", &rows.must_win_when),
        std::pair("bonus_when", &rows.bonus_when)}) {
    if (test->empty() || FindWin(room, ToPass(*test))) continue;
    return BadInput(name, ": no win in this room was found that passes it");
  }
  return Ok();
}

}  // namespace zimo
