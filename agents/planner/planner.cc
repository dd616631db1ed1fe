#include "agents/planner/planner.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "agents/opening.h"
#include "agents/planner/appraiser.h"
#include "agents/planner/danger.h"
#include "agents/planner/expectimax.h"
#include "agents/planner/forecast.h"
#include "agents/planner/stakes.h"
#include "base/bits.h"
#include "base/small_vector.h"
#include "env/look_ahead/look_ahead.h"
#include "env/scoring/scorer.h"
#include "env/view/calls.h"

namespace zimo {
namespace planner {
namespace {

// Look-ahead seldom overturns an appraisal that leads by more than this share.
constexpr float kClose = 0.25F;
constexpr int kMostExplored = 5;
// No third or later move is explored once this much work is done.
constexpr int kWorkBudget = 2000;
// A win is certain and a forecast is not, so playing on must promise more.
constexpr float kDeclineMargin = 1.15F;

// A legal action, followed by a discard if it is a pung or chow.
struct Move {
  Action action;
  Holding after;
  Risk risk;
  float income = 0;
  float worth = 0;
};

class Decision {
 public:
  explicit Decision(const SeatView& view)
      : view_(view),
        stakes_(view),
        forecast_(view, stakes_),
        danger_(view, stakes_, forecast_),
        appraiser_(view, stakes_, forecast_),
        expectimax_(view, stakes_, forecast_, appraiser_) {}

  Action Make() {
    const Holding holding = {view_.tiles(), view_.melds()};
    const ActionSet legal = view_.legal();
    if (legal.discards() != 0) AddDiscards(holding, legal.discards(), {});
    for (const Action action : legal) {
      if (action.tile() != kNoTile && action.kind() != ActionKind::kDiscard) {
        AddCall(holding, action);
      }
    }
    if (legal.Has(Action::Pass()) && view_.offered()) {
      AddWaiting({Action::Pass(), holding, {}});
    }
    if (moves_.empty()) {
      return legal.Has(Action::Win()) ? Action::Win() : *legal.begin();
    }
    if (!legal.Has(Action::Win())) return Best(false).action;

    // A locked winner keeps its waits, so it gives up nothing by winning.
    if (forecast_.wins_again) return Action::Win();
    const float win = WinWorth();
    if (moves_[0].worth < (1 - kClose) * win) return Action::Win();
    const Move& best = Best(true);
    return best.worth > kDeclineMargin * win ? best.action : Action::Win();
  }

 private:
  // Keeps the best few, in order; the earlier of equals stays ahead.
  void Add(Move move, float appraised) {
    move.worth = move.risk.Discount(appraised + move.income);
    if (!moves_.full()) {
      moves_.push_back(move);
    } else if (move.worth > moves_[kMostExplored - 1].worth) {
      moves_[kMostExplored - 1] = move;
    }
    for (int i = moves_.size() - 1; i > 0; --i) {
      if (moves_[i].worth > moves_[i - 1].worth) {
        std::swap(moves_[i], moves_[i - 1]);
      }
    }
  }

  // `call` is the pung or chow that led here, or a pass for none.
  void AddDiscards(const Holding& holding, KindSet kinds, Action call) {
    const KindSet wild_kinds = view_.table().wild_kinds;
    const bool called = call != Action::Pass();
    // A wild tile does all that another can.
    if ((kinds & ~wild_kinds) != 0) kinds &= ~wild_kinds;
    // The void suit must go before any win, and rooms fine those who keep it.
    if ((kinds & view_.void_kinds()) != 0) kinds &= view_.void_kinds();
    const LookAhead ahead = appraiser_.Look(holding, kinds);
    for (const Tile tile : SetBits(kinds)) {
      const Move move = {called ? call : Action::Discard(tile),
                         holding.Without(tile), danger_.OfDiscard(tile),
                         called ? stakes_.CallIncome(call) : 0};
      const Sight sight(ahead, ahead.LaneOf(tile));
      Add(move, appraiser_.Appraise(move.after, sight).worth[0]);
    }
  }

  void AddCall(Holding holding, Action call) {
    const bool robbable =
        view_.offered() || Contains(holding.melds.pungs(), call.tile());
    ApplyCall(call, view_.table().offer.tile, 0, holding.tiles, holding.melds);
    if (call.kind() != ActionKind::kKong) {
      AddDiscards(holding, view_.Discardable(holding.tiles), call);
      return;
    }
    AddWaiting({call, holding, robbable ? danger_.OfKong(call.tile()) : Risk{},
                stakes_.CallIncome(call)});
  }

  // A kong or a pass, after which the draw comes sooner than after a discard.
  void AddWaiting(const Move& move) {
    const Sight sight(appraiser_.Look(move.after, 0), kWholeHandLane);
    const Curve worth = appraiser_.Appraise(move.after, sight).worth;
    Add(move, worth[0] + HeadStart(move) * (worth[0] - worth[1]));
  }

  // The share of a round that is already over when the move is made.
  float HeadStart(const Move& move) const {
    if (move.action.kind() == ActionKind::kKong) return 1;
    if (move.action != Action::Pass()) return 0;
    const int steps =
        view_.room().StepsBetween(view_.table().offer.seat, view_.seat());
    return 1 - static_cast<float>(steps - 1) / view_.room().players();
  }

  const Move& Best(bool must_explore) {
    const float least = moves_[0].worth - kClose * std::abs(moves_[0].worth);
    int close = 0;
    bool one_action = true;
    for (; close < moves_.size() && moves_[close].worth >= least; ++close) {
      one_action &= moves_[close].action == moves_[0].action;
    }
    if (one_action && !must_explore) return moves_[0];

    int best = 0;
    for (int i = 0; i < close; ++i) {
      if (i >= 2 && appraiser_.work() > kWorkBudget) break;
      Move& move = moves_[i];
      const std::optional<Prospect> prospect = expectimax_.Explore(
          move.after, move.action.kind() == ActionKind::kKong);
      if (!prospect) break;
      const float ahead =
          HeadStart(move) * (prospect->before_draw - prospect->after_discard);
      move.worth =
          move.risk.Discount(prospect->after_discard + ahead + move.income);
      if (move.worth > moves_[best].worth) best = i;
    }
    return moves_[best];
  }

  float WinWorth() const {
    const float value = ScoreWin(view_.room(), view_.PendingWin()).value;
    const float pay =
        view_.offered()
            ? stakes_.Payment(view_.seat(), view_.table().offer.seat, value,
                              false)
            : stakes_.SelfDraw(value);
    return pay + stakes_.OfferedJing() + forecast_.loss[0];
  }

  const SeatView& view_;
  const Stakes stakes_;
  const Forecast forecast_;
  const Danger danger_;
  Appraiser appraiser_;
  Expectimax expectimax_;
  SmallVector<Move, kMostExplored> moves_;
};

}  // namespace
}  // namespace planner

Action PlannerAgent::Decide(const SeatView& view, Random& /*random*/) const {
  if (view.legal().size() == 1) return *view.legal().begin();
  if (view.table().InOpening()) return ChooseInOpening(view);
  // It cannot weigh a ready call, which in every preset pays or is needed.
  if (view.legal().Has(Action::Ready())) {
    return view.legal().Has(Action::Win()) ? Action::Win() : Action::Ready();
  }
  return planner::Decision(view).Make();
}

}  // namespace zimo
