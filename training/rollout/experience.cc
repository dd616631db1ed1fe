#include "training/rollout/experience.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace zimo {

void Experience::Start(int tables) {
  learning_ = true;
  last_links_.assign(tables, {kNone, kNone, kNone, kNone});
  links_.clear();
  policy_.Clear();
  critic_.Clear();
  shortlists_.clear();
  choices_.clear();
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
  links_.push_back({expected, decision.values[decision.chosen]});
  if (!learning_) return;

  shortlists_.push_back({shortlist.size(), decision.chosen});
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

// The sequel counts at the policy's expectation, not at the value of the choice
// that happened to be sampled, so exploring adds no noise to earlier targets.
void Experience::TraceBack(float lambda, const LuckWeights& luck_weights) {
  for (auto link = links_.rbegin(); link != links_.rend(); ++link) {
    if (link->next == kNone) continue;
    float result = link->reward - std::inner_product(luck_weights.begin(),
                                                     luck_weights.end(),
                                                     link->luck.begin(), 0.0F);
    if (link->next != kHandEnded) {
      const Link& sequel = links_[link->next];
      result += sequel.expected + lambda * sequel.td_error;
    }
    link->td_error = result - link->chosen_value;
  }
}

void Experience::ComputeTargets(float lambda) {
  const std::span<const Link> learnt = std::span(links_).first(size());
  TraceBack(lambda, {});
  LuckFit fit;
  for (const Link& link : learnt) fit.Add(link.luck, link.td_error);
  TraceBack(lambda, fit.Solve());

  // One factor for the whole rollout, and no clipping: a costly hand keeps its
  // full weight, so the gradient is still that of expected points.
  double squares = 0;
  for (const Link& link : learnt) {
    const float advantage = link.chosen_value + link.td_error - link.expected;
    squares += advantage * advantage;
  }
  spread_ = static_cast<float>(std::sqrt(squares / std::max(size(), 1)) + 1e-6);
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

void Experience::Gather(std::span<const int> decisions, float shaping,
                        Minibatch& minibatch) const {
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
    if (shortlist.size == 1) continue;

    minibatch.chosen.push_back(minibatch.policy.choices() + shortlist.chosen);
    minibatch.td_errors.push_back(link.td_error / spread_);
    minibatch.policy.CopyDecision(policy_, decision);
    const std::int64_t first = policy_.FirstChoice(decision);
    // Discards come first in action order.
    const Action last(policy_.actions()[first + shortlist.size - 1]);
    minibatch.barrier_weights.insert(
        minibatch.barrier_weights.end(), shortlist.size,
        last.kind() == ActionKind::kDiscard ? 0 : 1.0F / shortlist.size);
    for (std::int64_t at = first; at < first + shortlist.size; ++at) {
      const StoredChoice& choice = choices_[at];
      minibatch.policy.CopyChoice(policy_, at);
      minibatch.probabilities.push_back(choice.probability);
      minibatch.advantages.push_back(choice.advantage / spread_ -
                                     shaping * choice.tiles_behind -
                                     choice.penalty);
    }
  }
}

}  // namespace zimo
