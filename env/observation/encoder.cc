#include "env/observation/encoder.h"

#include <cstddef>
#include <string>

#include "base/format_version.h"
#include "env/observation/features.h"
#include "env/observation/planes.h"
#include "env/observation/rare_state.h"
#include "env/observation/routes.h"
#include "env/observation/tensor.h"

namespace zimo {
namespace {

Encoder PlanesEncoder() {
  return {.name = "planes",
          .version = Planes::kVersion,
          .bytes = sizeof(Planes),
          .encode = EncodeRow<Planes, EncodePlanes>,
          .inputs = {{"observation", 0, {sizeof(Planes)}}},
          .layout = PlanesLayout(),
          .encode_each = EncodeRows<Planes, EncodePlanesOfEach>};
}

Encoder FeaturesEncoder() {
  return {"features",
          Features::kVersion,
          sizeof(Features),
          EncodeRow<Features, EncodeFeatures>,
          {{"observation", 0, {sizeof(Features)}},
           {"context", offsetof(Features, context), {sizeof(ContextFeatures)}},
           {"choice",
            offsetof(Features, choices),
            {sizeof(ChoiceFeatures)},
            /*per_choice=*/true}},
          /*legal_bytes=*/{},
          FeaturesLayout(),
          [](const SeatView& view, float scale, std::uint8_t* row) {
            EncodeScaledFeatures(view, scale,
                                 *reinterpret_cast<Features*>(row));
          }};
}

}  // namespace

void Encoder::EncodeEach(std::span<const SeatView> views,
                         std::uint8_t* rows) const {
  if (encode_each != nullptr) return encode_each(views, rows);
  for (const SeatView& view : views) {
    encode(view, rows);
    rows += bytes;
  }
}

void Encoder::EncodeInUnits(const SeatView& view, float value_scale,
                            std::uint8_t* row) const {
  if (value_scale != 1 && encode_scaled != nullptr) {
    encode_scaled(view, value_scale, row);
  } else {
    encode(view, row);
  }
}

std::span<const Encoder> Encoders() {
  // A new encoder goes at the end: its place is its Observation number.
  static const auto* const kEncoders = new std::vector<Encoder>{
      PlanesEncoder(),
      FeaturesEncoder(),
      TensorEncoder(),
      WithRareState(PlanesEncoder(), EncodeWithRareState<Planes, EncodePlanes>),
      WithRareState(TensorEncoder(),
                    EncodeWithRareState<TensorRow, EncodeTensor>),
      RoutesEncoder()};
  return *kEncoders;
}

StatusOr<const Encoder*> FindEncoder(std::string_view name,
                                     std::optional<std::int64_t> version) {
  if (const std::size_t at = name.find('@'); at != std::string_view::npos) {
    version = ParseInteger(name.substr(at + 1));
    if (!version) {
      return BadInput("in ", Quoted(name), ", a version must follow the @");
    }
    name = name.substr(0, at);
  }
  const std::string word = Lowercase(name);
  const Encoder* newest = nullptr;
  for (const Encoder& encoder : Encoders()) {
    if (encoder.name != word) continue;
    if (encoder.version == version.value_or(1)) return &encoder;
    newest = &encoder;
  }
  if (newest == nullptr) {
    return BadInput("unknown observation ", Quoted(name), "; choose from ",
                    Join(Encoders(), ", ", ShortName));
  }
  ZIMO_RETURN_IF_ERROR(CheckVersion(word, *version, newest->version));
  return BadInput("there is no ", word, " version ", *version);
}

}  // namespace zimo
