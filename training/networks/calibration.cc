#include "training/networks/calibration.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "agents/checkpoint/checkpoint_file.h"
#include "agents/greedy.h"
#include "env/scoring/stake.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "training/rollout/critic_inputs.h"
#include "training/rollout/observer.h"

namespace zimo {
namespace {

constexpr int kHands = 600;
constexpr float kRandomShare = 0.1F;
// The scale given to an input that never changed.
constexpr float kIdleInputScale = 0.125F;

// One layer, and the moments of each byte that it reads.
class LayerFit {
 public:
  LayerFit(const Node& layer, const EncoderInput& input, FloatTensors& tensors)
      : input_(input),
        means_(tensors.at(layer.inputs[1]).values),
        scales_(tensors.at(layer.inputs[2]).values),
        weights_(tensors.at(layer.inputs[3]).values),
        bytes_(input.shape[0]) {}

  void Add(const std::uint8_t* row, int choices) {
    const std::uint8_t* byte = row + input_.offset;
    for (int item = 0; item < (input_.per_choice ? choices : 1); ++item) {
      ++count_;
      for (Moments& moments : bytes_) {
        const std::int64_t value = *byte++;
        moments.sum += value;
        moments.squares += value * value;
        moments.highest = std::max(moments.highest, value);
      }
    }
  }

  void Apply() {
    for (std::size_t i = 0; i < bytes_.size(); ++i) {
      const double mean = bytes_[i].sum / count_;
      const double variance = bytes_[i].squares / count_ - mean * mean;
      means_[i] = static_cast<float>(mean);
      if (variance > 0) {
        // A rare input has a tiny deviation, yet must not arrive enormous.
        scales_[i] = static_cast<float>(
            1 / std::max({std::sqrt(variance), (bytes_[i].highest - mean) / 5,
                          0.3}));
        continue;
      }
      // An input that these rules never change would keep its random weights,
      // and upset the bot in a room where it does change.
      scales_[i] = kIdleInputScale;
      for (std::size_t at = i; at < weights_.size(); at += bytes_.size()) {
        weights_[at] = 0;
      }
    }
  }

 private:
  struct Moments {
    std::int64_t sum = 0;
    std::int64_t squares = 0;
    std::int64_t highest = 0;
  };

  const EncoderInput& input_;
  std::vector<float>& means_;
  std::vector<float>& scales_;
  std::vector<float>& weights_;
  double count_ = 0;
  std::vector<Moments> bytes_;
};

std::vector<LayerFit> LayersToFit(Network* network,
                                  std::span<const EncoderInput> inputs) {
  std::vector<LayerFit> fits;
  if (network == nullptr) return fits;
  for (const Node& node : network->graph.nodes) {
    if (node.op != Op::kStandardizedLinear) continue;
    const auto input =
        std::ranges::find(inputs, node.inputs[0], &EncoderInput::name);
    if (input != inputs.end() && input->shape.size() == 1 &&
        input->scales.empty()) {
      fits.emplace_back(node, *input, network->tensors);
    }
  }
  return fits;
}

}  // namespace

StatusOr<double> Calibrate(std::span<const Rules> rooms, const Encoder& encoder,
                           const LookAheadLayout& look_ahead, Network* policy,
                           const proto::TrainConfig& config, Network* critic) {
  std::vector<LayerFit> policy_fits = LayersToFit(policy, encoder.inputs);
  const std::vector<EncoderInput> critic_inputs =
      CriticRow::Inputs(config.network(), look_ahead);
  std::vector<LayerFit> critic_fits = LayersToFit(critic, critic_inputs);
  std::vector<std::uint8_t> look_ahead_row(look_ahead.encoder->bytes);
  std::vector<std::uint8_t> policy_row(encoder.bytes);
  const float value_scale = ValueScaleOf(config);
  double squared_scores = 0;
  int scores = 0;
  const GreedyAgent greedy;
  Random random;
  std::vector<Room> made;
  const std::size_t hands = std::max<std::size_t>(kHands, rooms.size());
  for (std::uint64_t hand = 0; hand < hands; ++hand) {
    if (hand < rooms.size()) {
      ZIMO_ASSIGN_OR_RETURN(Room room, Room::Create(rooms[hand]));
      made.push_back(std::move(room));
    }
    const Room& room = made[hand % rooms.size()];
    Table table(room, DealHand(room, Dealing::kSampled, {.hand = hand}));
    Prospects prospects;
    while (!table.done()) {
      const int choices = table.legal().size();
      encoder.EncodeInUnits(table.view(), value_scale, policy_row.data());
      for (LayerFit& fit : policy_fits) fit.Add(policy_row.data(), choices);

      look_ahead.encoder->EncodeInUnits(table.view(), value_scale,
                                        look_ahead_row.data());
      CriticRow critic_row(config.network(), table,
                           {look_ahead, look_ahead_row.data()}, prospects,
                           /*against_opponents=*/hand % 2 == 0);
      for (int slot = 0; slot < choices; ++slot) critic_row.EncodeChoice(slot);
      for (LayerFit& fit : critic_fits) fit.Add(critic_row.bytes(), choices);

      table.Apply(random.Uniform() < kRandomShare
                      ? table.legal().Sample(random)
                      : greedy.Decide(table.view(), random));
    }
    scores += room.players();
    for (const Points score : table.scores()) {
      squared_scores += std::pow(
          static_cast<double>(score) / StakeOf(room, encoder.counts_plain_wins),
          2);
    }
  }
  for (LayerFit& fit : policy_fits) fit.Apply();
  for (LayerFit& fit : critic_fits) fit.Apply();
  return std::max(std::sqrt(squared_scores / scores), 1.0);
}

}  // namespace zimo
