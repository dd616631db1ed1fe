#include "training/experience.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "training/advantage.h"

namespace zimo {

SeatValues ByAbsoluteSeat(const SeatValues& values, Seat seat, int players) {
  SeatValues absolute = {};
  for (int steps = 0; steps < players; ++steps) {
    absolute[(seat + steps) % players] = values[steps];
  }
  return absolute;
}

void Experience::Clear() {
  states_.clear();
  choices_.clear();
  choice_ends_.clear();
  transitions_.clear();
}

void Experience::AddStep(const Batch& batch,
                         std::span<const Transition> transitions) {
  std::size_t choice = 0;
  for (std::int64_t row = 0; row < std::ssize(batch.states); ++row) {
    while (choice < batch.places.size() &&
           batch.places[choice] / Features::kSlots == row) {
      ++choice;
    }
    choice_ends_.push_back(static_cast<std::int64_t>(choices_.size() + choice));
  }
  states_.insert(states_.end(), batch.states.begin(), batch.states.end());
  choices_.insert(choices_.end(), batch.choices.begin(), batch.choices.end());
  transitions_.insert(transitions_.end(), transitions.begin(),
                      transitions.end());
}

template <typename Visit>
void Experience::ForEachAdvantage(std::span<const SeatValues> tails,
                                  float lambda, const LuckWeights& luck_weights,
                                  Visit visit) const {
  const int tables = static_cast<int>(tails.size());
  std::vector<AdvantageTrace> traces;
  for (const SeatValues& tail : tails) traces.emplace_back(tail, lambda);
  for (int at = size() - 1; at >= 0; --at) {
    const Transition& step = transitions_[at];
    SeatValues rewards = step.rewards;
    for (int term = 0; term < kLuckTerms; ++term) {
      for (int seat = 0; seat < kMaxPlayers; ++seat) {
        rewards[seat] -= luck_weights[term] * step.luck[seat][term];
      }
    }
    visit(at,
          traces[at % tables].StepBack(step.values, rewards, step.hand_ended));
  }
}

void Experience::ComputeTargets(std::span<const SeatValues> tails,
                                float lambda) {
  LuckFit fit;
  ForEachAdvantage(tails, lambda, {},
                   [&](int at, const SeatValues& advantages) {
                     for (int seat = 0; seat < kMaxPlayers; ++seat) {
                       fit.Add(transitions_[at].luck[seat], advantages[seat]);
                     }
                   });

  targets_.assign(size(), {});
  double squares = 0;
  double learnable = 0;
  ForEachAdvantage(
      tails, lambda, fit.Solve(), [&](int at, const SeatValues& advantages) {
        const Transition& step = transitions_[at];
        Target& target = targets_[at];
        for (int steps = 0; steps < step.players; ++steps) {
          const int seat = (step.seat + steps) % step.players;
          target.returns[steps] = step.values[seat] + advantages[seat];
        }
        if (ChoicesAt(at).empty()) return;
        target.advantage = advantages[step.seat];
        target.old_log_probability = step.log_probability;
        target.slot = static_cast<float>(step.slot);
        target.learnable = 1;

        squares += target.advantage * target.advantage;
        ++learnable;
      });
  // One factor for the whole rollout, and no clipping: a costly hand keeps its
  // full weight, so the gradient is still that of expected points.
  const auto spread =
      static_cast<float>(std::sqrt(squares / std::max(learnable, 1.0)));
  for (Target& target : targets_) target.advantage /= spread + 1e-6F;
}

void Experience::Gather(std::span<const int> decisions, Batch& batch,
                        std::vector<Target>& targets) const {
  batch.Clear();
  targets.clear();
  for (const int decision : decisions) {
    batch.Add(states_[decision], ChoicesAt(decision));
    targets.push_back(targets_[decision]);
  }
}

std::span<const ChoiceFeatures> Experience::ChoicesAt(int decision) const {
  const std::int64_t begin = decision == 0 ? 0 : choice_ends_[decision - 1];
  return std::span(choices_).subspan(begin, choice_ends_[decision] - begin);
}

}  // namespace zimo
