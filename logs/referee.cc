#include "logs/referee.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <utility>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/json_fields.h"
#include "env/table/table.h"
#include "env/view/seat_history.h"
#include "logs/claims.h"
#include "logs/draws.h"
#include "logs/rebuilt_wall.h"
#include "logs/unshown_tiles.h"

namespace zimo {
namespace {

// Its first word, as in "chow".
std::string KindText(Action action) {
  const std::string text = ActionText(action);
  return text.substr(0, text.find(' '));
}

std::string EventText(const LogEvent& event) {
  return Cat("seat ", event.seat,
             event.is_draw() ? Cat(" draws ", TileText(event.drawn))
                             : Cat(" plays ", ActionText(event.action)));
}

Disagreement WrongScores(const Room& room, const Verdict& verdict,
                         std::span<const Points> scores,
                         std::optional<int> event) {
  const Json result = ResultToJson(room, verdict.record);
  std::set<std::string> reasons;
  std::string why = Cat("the scores are ", PrintJson(scores),
                        ", but the rules give ", PrintJson(result["scores"]));
  if (!verdict.complete) {
    return {event, "scores for a hand that has not ended",
            Cat(why, " so far, as the hand has not ended; is a win missing?")};
  }
  if (!verdict.scores_known) {
    why += " with made-up bonus tiles or lower indicator, and no others fit";
  }
  for (const Json& win : result["wins"]) {
    why += Cat("; seat ", win["seat"].get<int>(), " wins with ",
               PrintJson(win["items"]));
  }
  for (const Json& payment : result["payments"]) {
    const auto reason = payment["for"].get<std::string>();
    reasons.insert(reason);
    why += Cat("; seat ", payment["from"].get<int>(), " pays seat ",
               payment["to"].get<int>(), " ", payment["points"].get<Points>(),
               " for ", reason, ": ", WorkingText(payment["working"]));
  }
  return {event,
          Cat("other scores, where the rules pay for ",
              reasons.empty() ? "nothing" : Join(reasons, ", ")),
          why};
}

// One reading of a log, from start to end.
class Replay {
 public:
  Replay(const Room& room, const Log& log, const LogReading& reading,
         const RebuiltWall& wall)
      : room_(room),
        log_(log),
        reading_(reading),
        wall_(wall),
        table_(room, wall.deal),
        used_(log.events.size()) {
    verdict_.record.deal = wall.deal;
  }

  Verdict Run() && {
    Draws first;
    first.push_back({log_.dealership.dealer});
    bool going = MatchDraws(first);
    while (going && !table_.done()) going = Step();
    if (going) Finish();
    if (verdict_.ok()) CheckScores();
    return std::move(verdict_);
  }

 private:
  // Each of these gives false if the replay is over: the log has ended, or the
  // verdict has a disagreement.
  bool Step() {
    const Phase phase = table_.public_state().phase;
    if (phase == Phase::kOffer) return AnswerOffer();
    if (phase == Phase::kTurn) return TakeTurn();
    if (phase == Phase::kReady) return AnswerReady();
    // A server logs the opening choices in the order that they come.
    const std::optional<int> own = NextActionOf(table_.seat_to_act());
    if (own) return PlayEvent(*own);
    const int end = EndOfAnswers();
    return end < count() && Unexpected(end);
  }

  bool TakeTurn() {
    // In the sea zone, a seat that does not win passes.
    const bool may_pass = table_.legal().Has(Action::Pass());
    const int next = NextEvent(may_pass ? table_.seat_to_act() : kNobody);
    if (next == count()) {
      const bool drawn =
          may_pass && !log_.scores.empty() && table_.undrawn().empty();
      return drawn && Play(Action::Pass(), /*inferred=*/true);
    }
    const LogEvent& event = log_.events[next];
    if (!event.is_draw() && event.seat == table_.seat_to_act()) {
      return PlayEvent(next);
    }
    return may_pass ? Play(Action::Pass(), /*inferred=*/true)
                    : Unexpected(next);
  }

  // A seat that is asked and does not declare logs nothing.
  bool AnswerReady() {
    int index = cursor_;
    for (; index < count(); ++index) {
      const LogEvent& event = log_.events[index];
      if (used_[index]) continue;
      if (event.is_draw() ||
          (event.action != Action::Ready() && event.action != Action::Pass())) {
        break;
      }
      if (event.seat == table_.seat_to_act() &&
          event.action == Action::Ready()) {
        return PlayEvent(index);
      }
    }
    return index < count() && Play(Action::Pass(), /*inferred=*/true);
  }

  // Whether the hand would end if nobody claimed the tile on offer.
  bool WallHasEnded() const {
    const PublicState& shown = table_.public_state();
    return IsLastTurn(room_, shown, shown.offer.seat);
  }

  bool AnswerOffer() {
    const std::optional<int> own = NextActionOf(table_.seat_to_act());
    if (own && !AnswersTheKong(*own)) return PlayEvent(*own);
    const int end = EndOfAnswers();
    const bool drawn = !log_.scores.empty() && WallHasEnded();
    // A log that stops at an offer does not say that nobody claimed it.
    if (end == count() && !drawn && !AnyClaim()) return false;
    const Action unsaid = UnsaidAnswer();
    if (!table_.legal().Has(unsaid)) return Unexpected(end);
    return Play(unsaid, /*inferred=*/true);
  }

  // What a seat that logged nothing is taken to have answered. A pass may bar
  // it from a later win or pung, or be no choice at all. So where it could have
  // made a claim that was outbid, that claim is assumed, which bars nothing.
  Action UnsaidAnswer() const {
    const Rules& rules = room_.rules();
    const ActionSet& legal = table_.legal();
    const auto wins = [](const LogEvent& event) {
      return event.action == Action::Win();
    };
    bool won = std::ranges::any_of(answers_, wins);
    if (won && !rules.multiple_winners && legal.Has(Action::Win())) {
      return Action::Win();
    }
    const Action pung = Action::Pung(table_.public_state().offer.tile);
    if (!rules.pass_blocks_pung || !legal.Has(pung)) return Action::Pass();
    for (int index = cursor_, end = EndOfAnswers(); index < end; ++index) {
      won |= !used_[index] && wins(log_.events[index]);
    }
    return won ? pung : Action::Pass();
  }

  // Whether a win is on the direct kong that another seat makes of the discard.
  bool AnswersTheKong(int index) const {
    const Rules& rules = room_.rules();
    const Action win = Action::Win();
    if (log_.events[index].action != win ||
        table_.public_state().offer.robbing || !rules.rob_kongs ||
        !rules.rob_direct_kongs ||
        (table_.legal().Has(win) && !reading_.win_robs_kong)) {
      return false;
    }
    return std::any_of(&log_.events[offered_at_ + 1], &log_.events[index],
                       [](const LogEvent& event) {
                         return event.action.kind() == ActionKind::kKong;
                       });
  }

  bool AnyClaim() const {
    const auto claims = [](const LogEvent& event) {
      return event.action != Action::Pass();
    };
    for (int index = cursor_; index < count(); ++index) {
      if (!used_[index] && claims(log_.events[index])) return true;
    }
    return std::ranges::any_of(answers_, claims);
  }

  bool PlayEvent(int index) {
    const LogEvent& event = log_.events[index];
    if (!table_.legal().Has(event.action)) return Unexpected(index);
    if (event.action == Action::Win() && event.won_on != kNoTile) {
      const Tile tile = table_.view().PendingWin().tile;
      if (tile != event.won_on) {
        return Disagree(index, "a win on another tile",
                        Cat(EventText(event), " on ", TileText(event.won_on),
                            ", but the tile is ", TileText(tile)));
      }
    }
    used_[index] = true;
    if (table_.public_state().phase == Phase::kTurn) offered_at_ = index;
    return Play(event.action, /*inferred=*/false);
  }

  bool Play(Action action, bool inferred) {
    const Offer offer = table_.public_state().offer;
    const bool answers = table_.public_state().phase == Phase::kOffer;
    inferred &= table_.legal().size() > 1;
    if (answers) {
      answers_.push_back({table_.seat_to_act(), kNoTile, action});
      unsaid_.push_back(inferred ? table_.legal() : ActionSet());
    }
    verdict_.record.actions.push_back(action);
    // Until the offer closes, nothing says what an inferred pass lost to.
    verdict_.unknown.push_back(answers && inferred);
    const Draws draws = ApplyAndSeeDraws(table_, action);
    if (answers && !StillOpen(offer, table_)) CloseOffer();
    return MatchDraws(draws);
  }

  void CloseOffer() {
    // Had the log gone on, it might have listed another claim.
    const bool cut_short =
        EndOfAnswers() == count() && (log_.scores.empty() || !table_.done());
    const std::size_t first = verdict_.unknown.size() - answers_.size();
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      bool unknown = false;
      for (const Action claim : unsaid_[i]) {
        if (claim == Action::Pass()) continue;
        unknown |=
            cut_short ||
            (!log_.lists_outbid_claims &&
             Outbid(room_, {answers_[i].seat, kNoTile, claim}, answers_));
      }
      verdict_.unknown[first + i] = unknown;
    }
    answers_.clear();
    unsaid_.clear();
  }

  bool MatchDraws(const Draws& draws) {
    for (const LogEvent& draw : draws) {
      const int next = NextEvent();
      if (next == count()) return false;
      const LogEvent& event = log_.events[next];
      if (next == wall_.impossible_event && event.seat == draw.seat) {
        return Disagree(next, "a tile that cannot be drawn",
                        Cat(EventText(event), ", but ", wall_.why));
      }
      if (!event.is_draw() || event.seat != draw.seat) {
        return Unexpected(next, Cat("seat ", draw.seat, " draws next"));
      }
      used_[next] = true;
    }
    return true;
  }

  void Finish() {
    if (const int extra = NextEvent(); extra < count()) {
      Unexpected(extra, "the hand has ended");
      return;
    }
    verdict_.complete = true;
    if (wall_.impossible_event) {
      Disagree(count(), "other bonus tiles", wall_.why);
    }
  }

  // A log that stops early may have scores too, but only those paid so far.
  void CheckScores() {
    const Rules& rules = room_.rules();
    const bool lacks_bonus_tiles =
        TilesTurnedOver(rules) > 0 && !table_.outcome().drawn() &&
        !table_.bonus_tiles().empty() &&
        (!log_.bonus_tiles || log_.bonus_tiles->empty());
    const bool lacks_tiles =
        lacks_bonus_tiles ||
        (rules.lower_jing && log_.lower_indicator == kNoTile);
    verdict_.scores_known = verdict_.complete && !lacks_tiles;
    if (log_.scores.empty()) return;
    verdict_.scores_checked = verdict_.scores_known;
    if (const int unused = NextEvent(); unused < count()) {
      Unexpected(unused);
    } else if (!HasScores(table_, log_.scores) &&
               !(lacks_tiles &&
                 ChooseUnshownTiles(table_, wall_.unshown, log_.scores,
                                    verdict_.record))) {
      verdict_.disagreement =
          WrongScores(room_, verdict_, log_.scores, count());
    }
  }

  int count() const { return static_cast<int>(log_.events.size()); }

  // The first event that is not used. Some servers ask every seat about every
  // tile, so passes are skipped, unless they are by `passer`.
  int NextEvent(Seat passer = kNobody) {
    for (; cursor_ < count(); ++cursor_) {
      const LogEvent& event = log_.events[cursor_];
      const bool idle = !event.is_draw() && event.action == Action::Pass() &&
                        event.seat != passer;
      if (!used_[cursor_] && !idle) break;
    }
    return cursor_;
  }

  // Claims and opening choices come in any order, up to a draw, a discard, a
  // ready call, or a kong that a seat makes straight after its call.
  int EndOfAnswers() const {
    const bool in_offer = table_.public_state().phase == Phase::kOffer;
    unsigned callers = 0;
    int end = cursor_;
    for (; end < count(); ++end) {
      const LogEvent& event = log_.events[end];
      const ActionKind kind = event.action.kind();
      const bool after_call = kind == ActionKind::kKong && in_offer &&
                              room_.rules().kong_after_call &&
                              ((callers >> event.seat) & 1) != 0;
      if (!used_[end] && (event.is_draw() || kind == ActionKind::kDiscard ||
                          kind == ActionKind::kReady || after_call)) {
        break;
      }
      if (end > offered_at_ &&
          (kind == ActionKind::kPung || kind == ActionKind::kChow)) {
        callers |= 1U << event.seat;
      }
    }
    return end;
  }

  std::optional<int> NextActionOf(Seat seat) const {
    for (int index = cursor_, end = EndOfAnswers(); index < end; ++index) {
      if (!used_[index] && log_.events[index].seat == seat) return index;
    }
    return std::nullopt;
  }

  bool Unexpected(int index) {
    return Unexpected(index, Cat("seat ", table_.seat_to_act(),
                                 " may: ", ActionsText(table_.legal())));
  }

  bool Unexpected(int index, const std::string& instead) {
    if (index == count()) return false;
    const LogEvent& event = log_.events[index];
    return Disagree(
        index,
        table_.done()
            ? "play goes on after the hand's end"
            : Cat("a ", event.is_draw() ? "draw" : KindText(event.action),
                  " that the rules do not allow"),
        Cat(EventText(event), ", but ", instead));
  }

  bool Disagree(int index, std::string cause, std::string why) {
    verdict_.disagreement = {index, std::move(cause), std::move(why)};
    return false;
  }

  const Room& room_;
  const Log& log_;
  const LogReading& reading_;
  const RebuiltWall& wall_;
  Table table_;
  Verdict verdict_;
  std::vector<bool> used_;  // By event.
  int cursor_ = 0;          // All events before it are used, or idle passes.
  int offered_at_ = 0;      // The last event on a seat's own turn.
  // To the open offer: each answer, and what it could have been if inferred.
  std::vector<LogEvent> answers_;
  std::vector<ActionSet> unsaid_;
};

std::vector<LogReading> ReadingsOf(const Rules& rules, const Log& log) {
  const auto range = [](bool in_rules, int logged, int low, int high) {
    if (!in_rules) return std::pair(0, 0);
    return logged >= low && logged <= high ? std::pair(logged, logged)
                                           : std::pair(low, high);
  };
  const auto rolls = range(rules.jing, log.jing_roll, 2, 12);
  const auto steps =
      range(rules.exchange, log.exchange_to, 1, rules.players - 1);
  const bool either =
      rules.discard_wins && rules.rob_kongs && rules.rob_direct_kongs;
  std::vector<LogReading> readings;
  // A low roll puts the indicator where the fewest hands reach it.
  for (int roll = rolls.first; roll <= rolls.second; ++roll) {
    for (int to = steps.first; to <= steps.second; ++to) {
      if (either) readings.push_back({roll, to, /*win_robs_kong=*/true});
      readings.push_back({roll, to});
    }
  }
  return readings;
}

}  // namespace

Verdict Referee(const Room& room, const Log& log) {
  const auto reach = [](const Verdict& verdict) {
    return verdict.disagreement ? verdict.disagreement->event.value_or(-1) : -2;
  };
  const Rules& rules = room.rules();
  const bool won = std::ranges::any_of(log.events, [](const LogEvent& event) {
    return !event.is_draw() && event.action == Action::Win();
  });
  if (won && rules.purse > 0 && rules.bonus_tiles > 0 &&
      rules.after_win != AfterWin::kEnd &&
      (!log.bonus_tiles || log.bonus_tiles->empty())) {
    return {
        .disagreement = {
            {{},
             "no bonus tiles",
             "bonus_tiles: is needed, as they decide whose purse runs out"}}};
  }
  Verdict furthest;
  for (const LogReading& reading : ReadingsOf(room.rules(), log)) {
    const StatusOr<RebuiltWall> wall = RebuildWall(room, log, reading);
    if (!wall.ok()) {
      return {.disagreement = {
                  {{}, "hands that cannot be dealt", wall.status().message()}}};
    }
    Verdict verdict = Replay(room, log, reading, *wall).Run();
    if (verdict.ok()) return verdict;
    if (reach(verdict) > reach(furthest)) furthest = std::move(verdict);
  }
  return furthest;
}

Verdict Referee(const Room& room, Record record,
                std::span<const Points> scores) {
  const Table end = PlayRecord(room, record);
  Verdict verdict = {.record = std::move(record)};
  verdict.unknown.resize(verdict.record.actions.size());
  verdict.complete = verdict.scores_known = end.done();
  verdict.scores_checked = end.done() && !scores.empty();
  if (!scores.empty() && !HasScores(end, scores)) {
    verdict.disagreement = WrongScores(room, verdict, scores, std::nullopt);
  }
  return verdict;
}

}  // namespace zimo
