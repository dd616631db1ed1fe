#include "env/observation/observation.h"

namespace zimo {

StatusOr<Observation> ParseObservation(std::string_view text) {
  if (Lowercase(text) == "none") return Observation::kNone;
  const StatusOr<const Encoder*> encoder = FindEncoder(text);
  if (encoder.ok()) return ObservationOf(**encoder);
  if (text.find('@') != std::string_view::npos) return encoder.status();
  return BadInput("unknown observation ", Quoted(text), "; choose from none, ",
                  Join(Encoders(), ", ", ShortName));
}

const Encoder* EncoderOf(Observation kind) {
  if (kind == Observation::kNone) return nullptr;
  return &Encoders()[static_cast<int>(kind) - 1];
}

Observation ObservationOf(const Encoder& encoder) {
  return static_cast<Observation>(&encoder - Encoders().data() + 1);
}

}  // namespace zimo
