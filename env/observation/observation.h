// The kinds of observation, chosen at run time.

#ifndef ZIMO_ENV_OBSERVATION_OBSERVATION_H_
#define ZIMO_ENV_OBSERVATION_OBSERVATION_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/status.h"
#include "env/observation/features.h"
#include "env/observation/planes.h"
#include "env/view/seat_view.h"

namespace zimo {

enum class Observation : std::uint8_t { kNone, kPlanes, kFeatures };

inline StatusOr<Observation> ParseObservation(std::string_view text) {
  const std::string name = Lowercase(text);
  if (name == "none") return Observation::kNone;
  if (name == "planes") return Observation::kPlanes;
  if (name == "features") return Observation::kFeatures;
  return BadInput("unknown observation ", Quoted(text),
                  "; choose from none, planes, features");
}

constexpr int ObservationBytes(Observation kind) {
  if (kind == Observation::kNone) return 0;
  return kind == Observation::kPlanes ? sizeof(Planes) : sizeof(Features);
}

// Writes ObservationBytes(kind) bytes, at any alignment.
inline void EncodeObservation(Observation kind, const SeatView& view,
                              std::uint8_t* out) {
  if (kind == Observation::kPlanes) {
    EncodePlanes(view, *reinterpret_cast<Planes*>(out));
  } else if (kind == Observation::kFeatures) {
    EncodeFeatures(view, *reinterpret_cast<Features*>(out));
  }
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_OBSERVATION_H_
