#include "agents/checkpoint/format_1.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "agents/checkpoint/checkpoint_file.h"
#include "agents/network/choices_graph.h"
#include "agents/network/op_shapes.h"
#include "proto/checkpoint.pb.h"
#include "proto/text_proto.h"

namespace zimo {
namespace {

// The bytes that each network read.
constexpr ChoicesInputs kPolicyInputs = {.context = 128, .choice = 128};
constexpr ChoicesInputs kCriticInputs = {.context = 89, .choice = 122};

// What format 1 lacked, as the release that first read it filled it in. These
// stay as they are when the defaults improve.
constexpr std::string_view kLaterSettings = R"pb(
  network { architecture: "choices" critic_sees_wall: false }
  ppo { log_barrier: 0 }
  starts { big_hands: 0 last_tiles: 0 late_kongs: 0 positions: 0 }
  values { share: 0.05 }
  style { deal_in: 0 call: 0 early_win: 0 big_win: 0 }
  keep_bots: 0
)pb";

// Deals a list of numbers out to the tensors that are named, in order.
Status Unpack(const google::protobuf::RepeatedField<float>& list,
              const std::vector<std::string>& names,
              const ChoicesShapes& shapes, FloatTensors& tensors) {
  std::span<const float> rest(list.data(), list.size());
  for (const std::string& name : names) {
    const std::int64_t size = SizeOf(shapes.at(name));
    if (size > std::ssize(rest)) break;
    tensors[name] = {shapes.at(name), {rest.begin(), rest.begin() + size}};
    rest = rest.subspan(size);
  }
  if (rest.empty() && tensors.contains(names.back())) return Ok();
  return BadInput("the stored weights do not fit the network");
}

Status Migrate(const ChoicesShapes& shapes, proto::NetworkState& state) {
  Network network = {ChoicesGraph(), {}};
  // This is also the graph's order, so the optimizer's lists stay as they are.
  ZIMO_RETURN_IF_ERROR(
      Unpack(state.weights(),
             {"context.weight", "context.bias", "choice.weight", "mix.weight",
              "mix.bias", "hidden.weight", "hidden.bias", "logit.weight"},
             shapes, network.tensors));
  ZIMO_RETURN_IF_ERROR(Unpack(state.input_mean(),
                              {"context.mean", "choice.mean"}, shapes,
                              network.tensors));
  ZIMO_RETURN_IF_ERROR(Unpack(state.input_scale(),
                              {"context.scale", "choice.scale"}, shapes,
                              network.tensors));
  state.clear_weights();
  state.clear_input_mean();
  state.clear_input_scale();
  StoreNetwork(network, state);
  return Ok();
}

}  // namespace

Status FillLaterSettings(proto::TrainConfig& config) {
  proto::TrainConfig filled;
  ZIMO_RETURN_IF_ERROR(ParseTextProto(kLaterSettings, filled));
  filled.MergeFrom(config);
  config = filled;
  return Ok();
}

Status MigrateFormat1(proto::Checkpoint& checkpoint) {
  // Each table stayed in one room, which had the table's number.
  for (int table = 0; table < checkpoint.tables_size(); ++table) {
    checkpoint.add_rooms_played(table);
  }
  const proto::NetworkConfig& config = checkpoint.config().network();
  proto::LearnerState& learner = *checkpoint.mutable_learner();
  learner.set_encoder("features");
  learner.set_encoder_version(1);
  ZIMO_RETURN_IF_ERROR(Migrate(
      ChoicesShapesFor(kPolicyInputs,
                       {config.summary(), config.joined(), config.hidden()}),
      *learner.mutable_policy()));
  return Migrate(ChoicesShapesFor(kCriticInputs, {config.critic_summary(),
                                                  config.critic_joined(),
                                                  config.critic_hidden()}),
                 *learner.mutable_critic());
}

}  // namespace zimo
