#include "training/networks/critic_file.h"

#include <utility>

#include "agents/bot/bot_file.h"
#include "agents/network/graph_check.h"
#include "agents/network/graph_json.h"
#include "agents/network/op_shapes.h"
#include "base/format_version.h"
#include "env/critic/hidden_inputs.h"

namespace zimo {
namespace {

constexpr std::string_view kCriticFormat = "zimo-critic";

}  // namespace

std::vector<EncoderInput> CriticInputs(const Encoder& encoder) {
  constexpr int kHiddenBytes = sizeof(HiddenInputsAndTiles);
  EncoderInput row = {"observation", 0, {encoder.bytes + kHiddenBytes}};
  const std::vector<float>& scales = encoder.inputs[0].scales;
  for (const float scale : scales) {
    row.scales.insert(row.scales.end(), encoder.bytes / scales.size(), scale);
  }
  if (!scales.empty()) row.scales.resize(row.shape[0], 1);
  return {row};
}

StatusOr<CriticFile> ParseCriticFile(std::string_view bytes, int actions) {
  ZIMO_ASSIGN_OR_RETURN(Safetensors file, ParseSafetensors(bytes));
  const std::string checksum = ChecksumOf(file);
  auto& metadata = file.metadata;
  if (metadata["format"] != kCriticFormat) {
    return BadInput("it is not a critic file, as zimo.nn.save_critic writes");
  }
  ZIMO_RETURN_IF_ERROR(CheckVersion(
      "format", ParseInteger(metadata["format_version"]).value_or(0),
      kCriticFormatVersion));
  if (metadata["checksum"] != checksum) {
    return BadInput("it is corrupted: its checksum does not match");
  }
  CriticFile critic;
  ZIMO_ASSIGN_OR_RETURN(critic.encoder, FindEncoder(metadata["encoder"]));
  ZIMO_ASSIGN_OR_RETURN(critic.network.graph,
                        ParseGraph(metadata["graph"]).In("graph"));
  critic.network.tensors = std::move(file.tensors);
  if (critic.network.graph.has_heads()) {
    return BadInput("a critic has no heads");
  }
  ZIMO_ASSIGN_OR_RETURN(
      const CheckedGraph graph,
      CheckGraph(critic.network, CriticInputs(*critic.encoder)));
  const TensorShape& shape = graph.values[graph.logits].shape;
  if (shape == TensorShape{actions}) return critic;
  return BadInput("its values have shape ", ShapeText(shape),
                  ", where these rules have ", actions, " actions");
}

std::string SerializeCriticFile(const CriticFile& critic) {
  Safetensors file = {{{"format", std::string(kCriticFormat)},
                       {"format_version", Cat(kCriticFormatVersion)},
                       {"encoder", NameWithVersion(*critic.encoder)},
                       {"graph", PrintGraph(critic.network.graph)}},
                      critic.network.tensors};
  file.metadata["checksum"] = ChecksumOf(file);
  return SerializeSafetensors(file);
}

}  // namespace zimo
