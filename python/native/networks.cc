// Binds bot files, for zimo.nn. A graph crosses as its JSON.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "agents/bot/bot_file.h"
#include "agents/network/choices_graph.h"
#include "agents/network/graph_json.h"
#include "agents/network/interpreter.h"
#include "agents/network/operations.h"
#include "agents/roster.h"
#include "base/file.h"
#include "base/json.h"
#include "env/observation/encoder.h"
#include "env/room.h"
#include "env/rules/rules_json.h"
#include "python/native/binding.h"
#include "training/networks/critic_file.h"

namespace zimo::python {
namespace {

std::string_view ViewOf(const nb::bytes& bytes) {
  return {bytes.c_str(), bytes.size()};
}

// Gives what SerializeBot takes, in the same order.
auto ReadBot(const std::string& name, const std::string& rules) {
  const Rules asked = Take(ParseRules(rules));
  BotFile bot = Take(FindBotFile(name, asked, Coverage::kWaived));
  // A network that is saved again is for one room, as it may have changed.
  if (bot.rooms.is_general()) bot.rooms = RoomFamily(asked);
  Check(CheckReadsPlainValues(bot));
  std::map<std::string, nb::object> tensors;
  for (auto& [key, tensor] : bot.network.tensors) {
    tensors[key] = ToNumpy(std::move(tensor.values),
                           {tensor.shape.begin(), tensor.shape.end()});
  }
  return std::tuple(PrintJson(RulesToShortJson(bot.rooms.base())),
                    bot.rooms.options(),
                    bot.encoder->version == 1 ? std::string(bot.encoder->name)
                                              : NameWithVersion(*bot.encoder),
                    PrintGraph(bot.network.graph), tensors, bot.training);
}

using TensorArrays = std::map<std::string, Array<const float>>;

Network NetworkOf(const std::string& graph, const TensorArrays& tensors) {
  Network network = {Take(ParseGraph(graph).In("graph")), {}};
  for (const auto& [name, array] : tensors) {
    network.tensors[name] = {
        {array.shape_ptr(), array.shape_ptr() + array.ndim()},
        {array.data(), array.data() + array.size()}};
  }
  return network;
}

nb::bytes SerializeCritic(int actions, const std::string& observation,
                          const std::string& graph,
                          const TensorArrays& tensors) {
  const std::string bytes = SerializeCriticFile(
      {Take(FindEncoder(observation)), NetworkOf(graph, tensors)});
  Check(ParseCriticFile(bytes, actions).status());
  return nb::bytes(bytes.data(), bytes.size());
}

nb::bytes SerializeBot(const std::string& rules,
                       const std::vector<std::string>& options,
                       const std::string& observation, const std::string& graph,
                       const TensorArrays& tensors,
                       const std::string& training) {
  const BotFile bot = {
      Take(RoomFamily::Varying(Take(ParseRules(rules)), options)),
      Take(FindEncoder(observation)), NetworkOf(graph, tensors), training};
  const std::string bytes = SerializeBotFile(bot);
  // A file that would not load must not replace one that does.
  Check(ParseBotFile(bytes).status());
  return nb::bytes(bytes.data(), bytes.size());
}

// The runtime's logit for each legal action of each row, back to back.
nb::object LegalLogits(const nb::bytes& file,
                       const Array<const std::uint8_t>& rows,
                       const Array<const std::uint8_t>& masks) {
  const BotFile bot = Take(ParseBotFile(ViewOf(file)));
  const Interpreter network =
      Take(Interpreter::Create(bot.network, bot.encoder->inputs));
  const std::size_t row_bytes = bot.encoder->bytes;
  const int actions = ActionCount(bot.rooms.base());
  const std::size_t count = rows.size() / row_bytes;
  if (rows.size() != count * row_bytes || masks.size() != count * actions) {
    Check(BadInput("the rows and masks do not fit the bot"));
  }
  std::vector<float> logits;
  for (std::size_t row = 0; row < count; ++row) {
    ActionSet legal;
    for (int id = 0; id < actions; ++id) {
      if (masks.data()[row * actions + id] != 0) legal.Add(Action(id));
    }
    const Logits found = network.Evaluate(rows.data() + row * row_bytes, legal);
    logits.insert(logits.end(), found.begin(), found.end());
  }
  const std::size_t size = logits.size();
  return ToNumpy(std::move(logits), {size});
}

auto EncoderInputs(const std::string& observation, bool of_critic) {
  const Encoder& encoder = *Take(FindEncoder(observation));
  std::vector<
      std::tuple<std::string, int, TensorShape, bool, std::vector<float>>>
      inputs;
  for (const EncoderInput& input :
       of_critic ? CriticInputs(encoder) : encoder.inputs) {
    inputs.emplace_back(input.name, input.offset, input.shape, input.per_choice,
                        input.scales);
  }
  return inputs;
}

}  // namespace

void BindNetworks(nb::module_& module) {
  module.attr("CHOICES_GRAPH") = PrintGraph(ChoicesGraph());
  std::vector<std::string> operations;
  for (const OpSpec& spec : OpSpecs()) operations.emplace_back(spec.name);
  module.attr("OPERATIONS") = operations;
  module.def("action_count", [](const std::string& rules) {
    return ActionCount(Take(ParseRules(rules)));
  });
  module.def("encoder_inputs", EncoderInputs);
  module.def("legal_logits", LegalLogits);
  module.def("read_bot", ReadBot);
  module.def("serialize_bot", SerializeBot);
  module.def("serialize_critic", SerializeCritic);
  module.def("write_file", [](const std::string& path, const nb::bytes& bytes) {
    Check(WriteFile(path, ViewOf(bytes)));
  });
}

}  // namespace zimo::python
