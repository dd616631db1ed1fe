// Encoders turn what a seat sees into a row of bytes, and say how a network
// reads that row. A released encoder never changes, since bots depend on each
// byte: a new feature is a new encoder, or a new version beside the old one.
//
//   ZIMO_ASSIGN_OR_RETURN(const Encoder* encoder, FindEncoder("features"));
//   std::vector<std::uint8_t> row(encoder->bytes);
//   encoder->encode(view, row.data());

#ifndef ZIMO_ENV_OBSERVATION_ENCODER_H_
#define ZIMO_ENV_OBSERVATION_ENCODER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "env/observation/layout.h"
#include "env/view/seat_view.h"

namespace zimo {

// The longest row of any encoder, so that one fits on the stack.
inline constexpr int kMaxRowBytes = 8192;

// A part of a row that a network may read, as floats.
struct EncoderInput {
  std::string_view name;
  int offset = 0;
  std::vector<std::int64_t> shape;
  // There is one for each legal action, in action order and back to back.
  bool per_choice = false;
  // A float is its byte times the scale for its place on the first axis. With
  // no scales it is the byte itself.
  std::vector<float> scales = {};
};

struct Encoder {
  std::string_view name;
  int version;
  int bytes;
  // Writes `bytes` bytes, at any alignment, and allocates nothing.
  void (*encode)(const SeatView& view, std::uint8_t* row);
  // The first is `observation`, the whole row.
  std::vector<EncoderInput> inputs;
  // For each action number, the byte of the row that is 1 if it is legal. Empty
  // if the row has no such bytes.
  std::vector<int> legal_bytes = {};
  // The row's named fields.
  Layout layout = {};
  // The same row with each score value divided by `scale`. Null if the row
  // holds no score values.
  void (*encode_scaled)(const SeatView& view, float scale,
                        std::uint8_t* row) = nullptr;
  // Whether its amounts are in the room's plain wins. So then are the values of
  // a bot that reads it.
  bool counts_plain_wins = false;
  // Writes rows back to back, sharing the work that depends on the room alone.
  // Null if that is too little to matter.
  void (*encode_each)(std::span<const SeatView> views,
                      std::uint8_t* rows) = nullptr;

  void EncodeEach(std::span<const SeatView> views, std::uint8_t* rows) const;
  // The row that a bot with this value scale reads.
  void EncodeInUnits(const SeatView& view, float value_scale,
                     std::uint8_t* row) const;
};

// Makes an Encoder::encode from a function that fills a struct of bytes.
template <typename Row, void (*kEncode)(const SeatView&, Row&)>
void EncodeRow(const SeatView& view, std::uint8_t* row) {
  static_assert(sizeof(Row) <= kMaxRowBytes && alignof(Row) == 1);
  kEncode(view, *reinterpret_cast<Row*>(row));
}

// The same for Encoder::encode_each.
template <typename Row, void (*kEncodeEach)(std::span<const SeatView>, Row*)>
void EncodeRows(std::span<const SeatView> views, std::uint8_t* rows) {
  kEncodeEach(views, reinterpret_cast<Row*>(rows));
}

// In the order that they were added, which never changes.
std::span<const Encoder> Encoders();

// The name may end in a version, as in `tensor@1`. With none it is the first,
// so that a name keeps its meaning.
StatusOr<const Encoder*> FindEncoder(
    std::string_view name, std::optional<std::int64_t> version = std::nullopt);

inline std::string NameWithVersion(const Encoder& encoder) {
  return Cat(encoder.name, "@", encoder.version);
}
// The shortest name that finds it.
inline std::string ShortName(const Encoder& encoder) {
  return encoder.version == 1 ? std::string(encoder.name)
                              : NameWithVersion(encoder);
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_ENCODER_H_
