// The kinds of observation, chosen at run time.

#ifndef ZIMO_ENV_OBSERVATION_OBSERVATION_H_
#define ZIMO_ENV_OBSERVATION_OBSERVATION_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/status.h"
#include "env/observation/encoder.h"
#include "env/observation/features.h"
#include "env/observation/planes.h"
#include "env/observation/tensor.h"
#include "env/view/seat_view.h"

namespace zimo {

// One more than an encoder's place in Encoders(). An encoder needs no name here
// for ParseObservation to find it.
enum class Observation : std::uint8_t { kNone, kPlanes, kFeatures, kTensor };

StatusOr<Observation> ParseObservation(std::string_view text);

// Null for kNone.
const Encoder* EncoderOf(Observation kind);
// `encoder` is one of Encoders().
Observation ObservationOf(const Encoder& encoder);

// A constant expression for the kinds that are named above.
constexpr int ObservationBytes(Observation kind) {
  if (kind == Observation::kPlanes) return sizeof(Planes);
  if (kind == Observation::kNone) return 0;
  if (kind == Observation::kFeatures) return sizeof(Features);
  if (kind == Observation::kTensor) return sizeof(TensorRow);
  return EncoderOf(kind)->bytes;
}

// Writes ObservationBytes(kind) bytes, at any alignment.
inline void EncodeObservation(Observation kind, const SeatView& view,
                              std::uint8_t* out) {
  if (kind != Observation::kNone) EncoderOf(kind)->encode(view, out);
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_OBSERVATION_H_
