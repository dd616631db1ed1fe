#include "training/calibration.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "agents/greedy.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "training/inputs.h"

namespace zimo {
namespace {

constexpr int kHands = 600;
constexpr float kRandomShare = 0.1F;

template <typename Inputs>
class Moments {
 public:
  void Add(const Inputs& inputs) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, kSize>>(inputs);
    ++count_;
    for (std::size_t i = 0; i < kSize; ++i) {
      sums_[i] += bytes[i];
      squares_[i] += std::int64_t{bytes[i]} * bytes[i];
      highest_[i] = std::max(highest_[i], bytes[i]);
    }
  }

  void AppendTo(proto::LearnerState& state) const {
    for (std::size_t i = 0; i < kSize; ++i) {
      const double mean = static_cast<double>(sums_[i]) / count_;
      const double variance =
          static_cast<double>(squares_[i]) / count_ - mean * mean;
      // A rare input has a tiny deviation, yet must not arrive enormous.
      const double spread = std::max(
          {std::sqrt(std::max(variance, 0.0)), (highest_[i] - mean) / 5, 0.3});
      state.add_input_mean(static_cast<float>(mean));
      state.add_input_scale(variance > 0 ? static_cast<float>(1 / spread)
                                         : kIdleInputScale);
    }
  }

 private:
  static constexpr std::size_t kSize = sizeof(Inputs);

  double count_ = 0;
  std::array<std::int64_t, kSize> sums_ = {};
  std::array<std::int64_t, kSize> squares_ = {};
  std::array<std::uint8_t, kSize> highest_ = {};
};

}  // namespace

Status Calibrate(std::span<const Rules> rooms, proto::LearnerState& state) {
  Moments<StateInputs> states;
  Moments<ChoiceFeatures> choices;
  double squared_scores = 0;
  const GreedyAgent greedy;
  Random random;
  for (std::uint64_t hand = 0; hand < kHands; ++hand) {
    ZIMO_ASSIGN_OR_RETURN(const Room room,
                          Room::Create(rooms[hand % rooms.size()]));
    Table table(room, DealHand(room, Dealing::kSampled, {.hand = hand}));
    while (!table.done()) {
      Features features;
      CriticInputs hidden;
      EncodeFeatures(table.view(), features);
      EncodeCriticInputs(table, hidden);
      StateInputs inputs = StateOf(features, &hidden);
      for (std::uint8_t& flag : inputs.played_by_opponent) {
        flag = random.Below(2);
      }
      states.Add(inputs);
      for (const ChoiceFeatures& choice : ChoicesOf(features)) {
        choices.Add(choice);
      }
      table.Apply(random.Uniform() < kRandomShare
                      ? table.legal().Sample(random)
                      : greedy.Decide(table.view(), random));
    }
    for (const Points score : table.scores()) {
      squared_scores +=
          std::pow(static_cast<double>(score) / StakeOf(room.rules()), 2);
    }
  }
  states.AppendTo(state);
  choices.AppendTo(state);
  state.set_reward_unit(
      std::max(std::sqrt(squared_scores / (kHands * kMaxPlayers)), 1.0));
  return Ok();
}

}  // namespace zimo
