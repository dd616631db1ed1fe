#include "training/rollout/experience.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>

namespace zimo {

void Experience::Start(int tables) {
  learning_ = true;
  last_links_.assign(tables, {kNone, kNone, kNone, kNone});
  links_.clear();
  policy_.Clear();
  critic_.Clear();
  shortlists_.clear();
  choices_.clear();
  hidden_hands_.clear();
}

void Experience::Add(int table, Seat seat, const Transition& decision) {
  const Shortlist& shortlist = decision.shortlist;
  float expected = 0;
  for (int place = 0; place < shortlist.size(); ++place) {
    expected += shortlist[place].probability * decision.values[place];
  }
  int& last = last_links_[table][seat];
  if (last != kNone) links_[last].next = static_cast<int>(links_.size());
  last = static_cast<int>(links_.size());
  links_.push_back({expected, decision.values[decision.chosen],
                    shortlist[decision.chosen].probability > 0});
  if (!learning_) return;

  shortlists_.push_back({shortlist.size(), decision.chosen});
  if (has_heads()) hidden_hands_.push_back(*decision.hidden_hands);
  critic_.CopyDecision(decision.critic, decision.row);
  critic_.CopyChoice(
      decision.critic,
      decision.critic.FirstChoice(decision.row) + decision.chosen);
  policy_.CopyDecision(decision.policy, decision.row);
  for (int place = 0; place < shortlist.size(); ++place) {
    const auto [slot, probability] = shortlist[place];
    policy_.CopyChoice(decision.policy,
                       decision.policy.FirstChoice(decision.row) + slot);
    choices_.push_back(
        {probability, decision.values[place] - expected,
         static_cast<float>(decision.tiles_behind[slot]),
         decision.penalties.empty() ? 0 : decision.penalties[slot]});
  }
}

void Experience::Pay(int table, const SeatValues& rewards) {
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    const int last = last_links_[table][seat];
    if (last != kNone) links_[last].reward += rewards[seat];
  }
}

void Experience::AddLuck(int table, const DrawLuck& luck) {
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    const int last = last_links_[table][seat];
    if (last == kNone) continue;
    for (int term = 0; term < kLuckTerms; ++term) {
      links_[last].luck[term] += luck[seat][term];
    }
  }
}

void Experience::EndHand(int table) {
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) EndSeat(table, seat);
}

void Experience::EndSeat(int table, Seat seat) {
  const int last = std::exchange(last_links_[table][seat], kNone);
  if (last != kNone) links_[last].next = kHandEnded;
}

SeatValues Experience::ExpectedAt(int table) const {
  SeatValues values = {};
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    const int last = last_links_[table][seat];
    if (last == kNone) continue;
    values[seat] = links_[last].chosen_value - links_[last].reward;
  }
  return values;
}

// This is Expected Sarsa with traces. The next state counts at the policy's
// expectation, not at the value of the choice that happened to be sampled, so
// sampling adds no noise to earlier targets. The trace is cut at a choice that
// is off the policy, and at one that is not learnt from, whose TD error stays
// 0.
void Experience::TraceBack(float lambda, const LuckWeights& luck_multiples) {
  for (Link& link : std::views::reverse(std::span(links_).first(size()))) {
    if (link.next == kNone) continue;
    float result = link.reward - std::inner_product(luck_multiples.begin(),
                                                    luck_multiples.end(),
                                                    link.luck.begin(), 0.0F);
    if (link.next != kHandEnded) {
      const Link& next = links_[link.next];
      result += next.expected + (next.on_policy ? lambda * next.td_error : 0);
    }
    link.td_error = result - link.chosen_value;
  }
}

RolloutSums Experience::ComputeTargets(float lambda,
                                       const LuckWeights& luck_multiples) {
  const std::span<const Link> learnt = std::span(links_).first(size());
  RolloutSums sums = {.decisions = static_cast<double>(size())};
  // Later rollouts' multiples are fitted with the luck still in.
  TraceBack(lambda, {});
  for (const Link& link : learnt) sums.luck.Add(link.luck, link.td_error);

  TraceBack(lambda, luck_multiples);
  for (const Link& link : learnt) {
    const float lambda_return = link.chosen_value + link.td_error;
    const float advantage = lambda_return - link.expected;
    sums.unresolved += link.next == kNone;
    sums.squared_advantages += advantage * advantage;
    sums.returns += lambda_return;
    sums.squared_returns += lambda_return * lambda_return;
    sums.td_errors += link.td_error;
    sums.squared_td_errors += link.td_error * link.td_error;
  }
  for (const OtherSeatsHands& hands : hidden_hands_) {
    for (const HiddenHand& hand : hands) {
      sums.waits +=
          static_cast<double>(std::popcount(hand.waits)) / hands.size();
    }
  }
  return sums;
}

void Experience::Shuffle(Random& random) {
  order_.resize(size());
  std::iota(order_.begin(), order_.end(), 0);
  random.Shuffle(std::span(order_));
}

std::span<const int> Experience::Part(int part, int parts) const {
  const auto edge = [&](int at) {
    return order_.begin() + std::ssize(order_) * at / parts;
  };
  return {edge(part), edge(part + 1)};
}

void Experience::Gather(std::span<const int> decisions,
                        const Objective& objective,
                        Minibatch& minibatch) const {
  // The losses divide by a probability, and take its logarithm.
  constexpr float kLeastProbability = 1e-30F;
  const float scale = objective.advantage_scale;
  // A rollout outgrows the cache, and is read here in a shuffled order.
  for (const int decision : decisions) {
    policy_.Prefetch(decision);
    critic_.Prefetch(decision);
    __builtin_prefetch(&links_[decision]);
    __builtin_prefetch(&links_[decision].td_error);
  }
  for (const int decision : decisions) {
    const Link& link = links_[decision];
    minibatch.critic.CopyDecision(critic_, decision);
    minibatch.critic.CopyChoice(critic_, decision);
    minibatch.returns.push_back(link.chosen_value + link.td_error);
    const StoredShortlist& shortlist = shortlists_[decision];
    if (shortlist.size == 1 && hidden_hands_.empty()) continue;

    minibatch.learnable += shortlist.size > 1;
    minibatch.policy.CopyDecision(policy_, decision);
    const std::int64_t first = policy_.FirstChoice(decision);
    if (!hidden_hands_.empty()) {
      AddHeadTargets(
          {hidden_hands_[decision],
           static_cast<int>(policy_.actions()[first + shortlist.chosen]),
           minibatch.returns.back()},
          head_sizes_, objective.points_per_unit, minibatch.heads);
    }
    // Discards come first in action order.
    const Action last(policy_.actions()[first + shortlist.size - 1]);
    const float barrier_weight =
        last.kind() == ActionKind::kDiscard ? 0 : 1.0F / shortlist.size;
    for (int place = 0; place < shortlist.size; ++place) {
      const StoredChoice& choice = choices_[first + place];
      const float probability = std::max(choice.probability, kLeastProbability);
      minibatch.policy.CopyChoice(policy_, first + place);
      minibatch.targets.push_back(
          {.probability = probability,
           .log_probability = std::log(probability),
           .advantage = scale * choice.advantage - choice.penalty -
                        objective.reward_shaping * choice.tiles_behind,
           .td_error = place == shortlist.chosen ? scale * link.td_error : 0,
           .barrier_weight = barrier_weight});
    }
  }
}

}  // namespace zimo
