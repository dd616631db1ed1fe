#include "training/rollout/behaviour.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "env/rules/rules_json.h"
#include "training/rollout/anchor.h"
#include "training/rollout/streams.h"
#include "training/stages.h"

namespace zimo {
namespace {

Control ControlAmong(const OpponentPool& opponents,
                     const Situation& situation) {
  const Table& table = situation.table;
  const Lineup lineup =
      opponents.LineupFor(situation.hand, table.room().players());
  if (lineup.LearnerPlays(table.seat_to_act())) {
    return {.against_opponents = lineup.opponent != nullptr};
  }
  if (table.legal().size() == 1) return {.action = *table.legal().begin()};
  return {.opponent = lineup.opponent};
}

// The learner samples from its policy.
class SelfPlay : public Behaviour {
 public:
  SelfPlay(const proto::Checkpoint& checkpoint, const OpponentPool& opponents,
           std::optional<Adviser> anchor)
      : checkpoint_(checkpoint),
        has_barrier_(checkpoint.config().ppo().log_barrier() > 0),
        least_odds_(static_cast<float>(checkpoint.config().ppo().least_odds())),
        opponents_(opponents),
        anchor_(std::move(anchor)) {}

  Traits traits() const override { return {}; }
  const Adviser* adviser() const override {
    return anchor_ ? &*anchor_ : nullptr;
  }
  Control ControlOf(const Situation& situation) const override {
    return ControlAmong(opponents_, situation);
  }

  Choice Choose(const Situation& situation, std::span<const float> logits,
                Random& random) const override {
    // The log barrier can lift an unlikely choice only if it is kept.
    const ActionSet& legal = situation.table.legal();
    const bool keeps_all =
        has_barrier_ && legal != ActionSet::Discards(legal.discards());
    Choice choice = {ShortlistOf(logits, keeps_all ? 0 : least_odds_)};
    choice.chosen = SampleFrom(choice.shortlist, random);
    if (anchor_ && logits.size() > 1) {
      Random fixed;
      choice.anchor_distance = ChargeForDistance(
          anchor_->Rank(situation.table.view(), situation.advice, fixed),
          static_cast<float>(AnchorMultiplierOf(checkpoint_)), choice.shortlist,
          choice.penalties);
    }
    return choice;
  }

 private:
  const proto::Checkpoint& checkpoint_;
  const bool has_barrier_;
  const float least_odds_;
  const OpponentPool& opponents_;
  const std::optional<Adviser> anchor_;
};

// A teacher plays in the policy's place, with a few moves at random.
class FollowTeacher : public Behaviour {
 public:
  FollowTeacher(const proto::TeacherConfig& config,
                const OpponentPool& opponents, Adviser teacher)
      : config_(config), opponents_(opponents), teacher_(std::move(teacher)) {}

  Traits traits() const override { return {.asks_policy = false}; }
  const Adviser* adviser() const override { return &teacher_; }
  Control ControlOf(const Situation& situation) const override {
    return ControlAmong(opponents_, situation);
  }

  Choice Choose(const Situation& situation, std::span<const float> /*logits*/,
                Random& random) const override {
    const SeatView view = situation.table.view();
    const Ranking ranking = teacher_.Rank(view, situation.advice, random);
    const auto odds_of = [&](const RankedAction& ranked) {
      return std::pow(ranked.probability / ranking[0].probability,
                      1 / config_.temperature());
    };
    double total = 0;
    for (const RankedAction& ranked : ranking) total += odds_of(ranked);
    Choice choice;
    for (const Action action : view.legal()) {
      double probability = config_.exploration() / view.legal().size();
      for (const RankedAction& ranked : ranking) {
        if (ranked.action != action) continue;
        probability += (1 - config_.exploration()) * odds_of(ranked) / total;
      }
      choice.shortlist.push_back(
          {choice.shortlist.size(), static_cast<float>(probability)});
    }
    choice.chosen = SampleFrom(choice.shortlist, random);
    return choice;
  }

 private:
  const proto::TeacherConfig& config_;
  const OpponentPool& opponents_;
  const Adviser teacher_;
};

// Every seat does what the log says.
class FollowLogs : public Behaviour {
 public:
  Traits traits() const override {
    return {.asks_policy = false, .follows_logs = true};
  }
  Control ControlOf(const Situation& situation) const override {
    if (situation.logged->taught) return {};
    return {.action = situation.logged->action};
  }

  Choice Choose(const Situation& situation, std::span<const float> /*logits*/,
                Random& /*random*/) const override {
    Choice choice;
    for (const Action action : situation.table.legal()) {
      const int slot = choice.shortlist.size();
      const bool is_logged = action == situation.logged->action;
      if (is_logged) choice.chosen = slot;
      choice.shortlist.push_back({slot, is_logged ? 1.0F : 0.0F});
    }
    return choice;
  }
};

// The values are those of the bot as it ships, which plays its favourite. To
// find out what the other actions lead to, one seat in half of the hands
// sometimes plays at random. Such a choice has probability 0 here, and so
// changes no earlier target. The other seats in that hand teach nothing, since
// they have it too easy.
class ExploreValues : public Behaviour {
 public:
  Traits traits() const override {
    return {.has_style = false, .values_forced_moves = true};
  }
  Control ControlOf(const Situation& /*situation*/) const override {
    return {};
  }

  Choice Choose(const Situation& situation, std::span<const float> logits,
                Random& random) const override {
    constexpr float kExploration = 0.25F;
    const int favourite = FavouriteOf(logits);
    Choice choice;
    choice.shortlist.push_back({favourite, 1});

    const HandAddress& hand = situation.hand;
    const Seat seat = situation.table.seat_to_act();
    const int players = situation.table.room().players();
    const int explorer =
        Random(StreamSeed(hand.seed, hand.table, hand.hand, kExplorerStream))
            .Below(2 * players);
    choice.learnt_from = explorer >= players || explorer == seat;
    if (explorer == seat && random.Uniform() < kExploration) {
      const int slot = random.Below(static_cast<int>(logits.size()));
      if (slot != favourite) choice.shortlist.push_back({slot, 0});
    }
    choice.chosen = choice.shortlist.size() - 1;
    return choice;
  }
};

}  // namespace

StatusOr<std::unique_ptr<Behaviour>> MakeBehaviour(
    const proto::Checkpoint& checkpoint, const OpponentPool& opponents) {
  const proto::TrainConfig& config = checkpoint.config();
  const Stage::Kind stage = CurrentStage(checkpoint);
  if (stage == Stage::VALUES) return std::make_unique<ExploreValues>();
  if (!config.logs().files().empty()) return std::make_unique<FollowLogs>();

  ZIMO_ASSIGN_OR_RETURN(const Rules rules, ParseRules(config.rules()));
  std::optional<Adviser> agent;
  if (stage == Stage::IMITATION) {
    ZIMO_ASSIGN_OR_RETURN(agent, Adviser::Load(rules, checkpoint.teacher()));
    return std::make_unique<FollowTeacher>(config.teacher(), opponents,
                                           *std::move(agent));
  }
  if (stage == Stage::SELF_PLAY && !checkpoint.anchor().name().empty()) {
    ZIMO_ASSIGN_OR_RETURN(agent, Adviser::Load(rules, checkpoint.anchor()));
  }
  return std::make_unique<SelfPlay>(checkpoint, opponents, std::move(agent));
}

}  // namespace zimo
