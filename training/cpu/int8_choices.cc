#include "training/cpu/int8_choices.h"

#include <immintrin.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>

#include "base/wide_code.h"

namespace zimo {
namespace {

// A tile of sums is two vectors for each of four rows, and stays in registers.
constexpr int kVectorBytes = 32;
constexpr int kTileVectors = 2;
constexpr int kTileRows = 4;
constexpr int kShortLanes = 16;
constexpr int kFloatLanes = 8;
constexpr int kBlockRows = 32;

constexpr int kInputBits = 6;
constexpr float kLargestByte = 127;
// A sum of products stays below this, with room to spare for rounding.
constexpr float kLargestFirstTotal = 28'000;
// With its start added it saturates at 32,767 units, which is then 32 or more.
constexpr float kLeastFirstUnit = 1.0F / 1024;
// Of one hidden output's weights, so that its sum cannot overflow.
constexpr float kLargestHiddenTotal = 60'000;

// Sums kept as __m256i would be converted, and so copied, at each addition.
using Shorts [[gnu::vector_size(kVectorBytes)]] = std::int16_t;
using Ints [[gnu::vector_size(kVectorBytes)]] = std::int32_t;

#define ZIMO_AVX2 [[gnu::target("avx2,bmi,bmi2,fma")]]

ZIMO_AVX2 inline __m256i Load(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}

ZIMO_AVX2 inline void Store(__m256i vector, void* to) {
  _mm256_storeu_si256(static_cast<__m256i*>(to), vector);
}

template <typename Number>
Number Read(const void* from) {
  Number number;
  std::memcpy(&number, from, sizeof(number));
  return number;
}

// The last slice of a row starts early, so as not to run over its end.
int SliceAt(int next, int width) {
  return std::min(next, width - kVectorBytes);
}

}  // namespace

bool Int8Choices::CanRun(const ChoiceWeights& weights) {
  return CanUse(InstructionSet::kAvx2) &&
         std::ssize(weights.usual) >= kVectorBytes &&
         weights.hidden.count() % (kTileVectors * kShortLanes) == 0 &&
         weights.hidden.width() % (kTileVectors * kFloatLanes) == 0;
}

Int8Choices::Int8Choices(const ChoiceWeights& weights)
    : floats_(weights),
      inputs_(static_cast<int>(weights.usual.size())),
      joined_(static_cast<int>(weights.hidden.count())),
      hidden_(static_cast<int>(weights.hidden.width())),
      stride_((inputs_ / kVectorBytes + 1) * kVectorBytes),
      factors_(inputs_),
      first_weights_((inputs_ + 1) / 2 * joined_ / kShortLanes),
      hidden_weights_(joined_ / 2 * hidden_ / kFloatLanes),
      first_units_(joined_),
      hidden_units_(hidden_),
      first_sums_(joined_),
      shifted_(kBlockRows * stride_),
      activations_(kBlockRows * joined_) {}

// True if any input has outgrown what the weights were rounded for.
ZIMO_AVX2 bool Int8Choices::WidenRanges(std::span<const std::uint8_t> bytes) {
  bool widened = least_.empty();
  if (widened) {
    least_.assign(floats_.usual.begin(), floats_.usual.end());
    most_ = least_;
  }
  for (int next = 0; next < inputs_; next += kVectorBytes) {
    const int first = SliceAt(next, inputs_);
    __m256i least = Load(&least_[first]);
    __m256i most = Load(&most_[first]);
    for (std::size_t at = first; at < bytes.size(); at += inputs_) {
      least = _mm256_min_epu8(least, Load(&bytes[at]));
      most = _mm256_max_epu8(most, Load(&bytes[at]));
    }
    const __m256i changes = _mm256_xor_si256(least, Load(&least_[first])) |
                            _mm256_xor_si256(most, Load(&most_[first]));
    widened |= _mm256_testz_si256(changes, changes) == 0;
    Store(least, &least_[first]);
    Store(most, &most_[first]);
  }
  return widened;
}

ZIMO_AVX2 void Int8Choices::RoundFirstLayer() {
  const int joined = joined_;
  float* __restrict const units = first_units_.data();
  float* __restrict const sums = first_sums_.data();
  std::fill_n(units, joined, kLeastFirstUnit);
  std::fill_n(sums, joined, 0);
  live_pairs_.clear();
  for (int input = 0; input < inputs_; ++input) {
    const int bits =
        std::bit_width(static_cast<unsigned>(most_[input] - least_[input]));
    factors_[input] = 1 << std::max(kInputBits - bits, 0);
    if (bits == 0) continue;
    // All that the factor has room for, so that this is seldom needed again.
    most_[input] = std::min(least_[input] + (1 << bits) - 1, 255);
    if (live_pairs_.empty() || live_pairs_.back() != input - 1) {
      live_pairs_.push_back(input);
    }
    const float* __restrict const weights = floats_.terms[1 + input];
    const float scale = 1 / (kLargestByte * factors_[input]);
    const auto range = static_cast<float>(most_[input] - least_[input]);
    for (int output = 0; output < joined; ++output) {
      units[output] =
          std::max(units[output], scale * std::abs(weights[output]));
      sums[output] += range * std::abs(weights[output]);
    }
  }

  for (int output = 0; output < joined; ++output) {
    units[output] = std::max(units[output], sums[output] / kLargestFirstTotal);
    sums[output] = floats_.terms[0][output] / units[output];
  }
  auto* __restrict rounded = &first_weights_[0].weights[0][0];
  for (const int pair : live_pairs_) {
    for (int side = 0; side < 2; ++side) {
      const int input = std::min(pair + side, inputs_ - 1);
      const bool is_live = input == pair + side && most_[input] > least_[input];
      const float scale = is_live ? 1.0F / factors_[input] : 0;
      // Rounding then causes no error where the input has its usual value.
      const auto usual = static_cast<float>(
          (floats_.usual[input] - least_[input]) * factors_[input]);
      const float* __restrict const weights = floats_.terms[1 + input];
      for (int output = 0; output < joined; ++output) {
        const float weight = std::rint(scale * weights[output] / units[output]);
        sums[output] -= usual * weight;
        rounded[2 * output + side] = static_cast<std::int8_t>(weight);
      }
    }
    rounded += 2 * joined;
  }
}

ZIMO_AVX2 void Int8Choices::RoundHiddenLayer() {
  const int hidden = hidden_;
  float* __restrict const units = hidden_units_.data();
  std::fill_n(units, hidden, std::numeric_limits<float>::min());
  for (int input = 0; input < joined_; ++input) {
    const float* __restrict const weights = floats_.hidden[input];
    const float scale = first_units_[input] / kLargestHiddenTotal;
    for (int output = 0; output < hidden; ++output) {
      units[output] += scale * std::abs(weights[output]);
    }
  }
  for (int input = 0; input < joined_; ++input) {
    const float* __restrict const weights = floats_.hidden[input];
    auto* __restrict const rounded =
        &hidden_weights_[input / 2 * hidden / kFloatLanes].weights[0][0];
    const float scale = first_units_[input];
    for (int output = 0; output < hidden; ++output) {
      rounded[2 * output + input % 2] = static_cast<std::int16_t>(
          std::clamp(std::rint(scale * weights[output] / units[output]),
                     -32767.F, 32767.F));
    }
  }
}

ZIMO_AVX2 void Int8Choices::RoundStarts(const Rows& starts) {
  starts_.resize(
      std::max<std::size_t>(starts_.size(), starts.count() * joined_));
  const __m256 one = _mm256_set1_ps(1);
  for (int first = 0; first < joined_; first += kFloatLanes) {
    const __m256 scale = one / _mm256_loadu_ps(&first_units_[first]);
    const __m256 sum = _mm256_loadu_ps(&first_sums_[first]);
    for (std::int64_t row = 0; row < starts.count(); ++row) {
      const __m256i whole = _mm256_cvtps_epi32(
          _mm256_fmadd_ps(_mm256_loadu_ps(starts[row] + first), scale, sum));
      _mm_storeu_si128(
          reinterpret_cast<__m128i*>(&starts_[row * joined_ + first]),
          _mm_packs_epi32(_mm256_castsi256_si128(whole),
                          _mm256_extracti128_si256(whole, 1)));
    }
  }
}

// AVX2 multiplies no single bytes, so the even and odd ones go apart.
ZIMO_AVX2 void Int8Choices::ShiftInputs(const std::uint8_t* bytes, int rows) {
  const __m256i even = _mm256_set1_epi16(0xFF);
  const std::int64_t width = inputs_;
  const std::int64_t stride = stride_;
  for (int next = 0; next < inputs_; next += kVectorBytes) {
    const int first = SliceAt(next, inputs_);
    const __m256i least = Load(&least_[first]);
    const __m256i even_factors = Load(&factors_[first]) & even;
    const __m256i odd_factors = _mm256_srli_epi16(Load(&factors_[first]), 8);
    std::uint8_t* const shifted = &shifted_[first];
    for (int row = 0; row < rows; ++row) {
      const __m256i own =
          _mm256_sub_epi8(Load(bytes + row * width + first), least);
      Store(_mm256_mullo_epi16(own & even, even_factors) |
                _mm256_mullo_epi16(own & ~even, odd_factors),
            shifted + row * stride);
    }
  }
}

// A tile that hangs over the last row works on stale bytes, to no effect.
ZIMO_AVX2 void Int8Choices::ApplyFirstLayer(const std::int64_t* owners,
                                            int rows) {
  const std::int64_t joined = joined_;
  const std::int64_t stride = stride_;
  for (int first = 0; first < joined; first += kTileVectors * kShortLanes) {
    for (int row = 0; row < rows; row += kTileRows) {
      Shorts sums[kTileRows][kTileVectors] = {};
      const BytePairs* weights = &first_weights_[first / kShortLanes];
      const std::uint8_t* const inputs = &shifted_[row * stride];
      for (const int pair : live_pairs_) {
        for (int i = 0; i < kTileRows; ++i) {
          const __m256i both =
              _mm256_set1_epi16(Read<std::int16_t>(inputs + i * stride + pair));
          for (int j = 0; j < kTileVectors; ++j) {
            sums[i][j] += reinterpret_cast<Shorts>(
                _mm256_maddubs_epi16(both, Load(weights + j)));
          }
        }
        weights += joined / kShortLanes;
      }
      std::int16_t* const active = &activations_[row * joined + first];
      for (int i = 0; i < kTileRows; ++i) {
        const std::int16_t* const start =
            &starts_[owners[std::min(row + i, rows - 1)] * joined + first];
        for (int j = 0; j < kTileVectors; ++j) {
          const __m256i sum =
              _mm256_adds_epi16(reinterpret_cast<__m256i>(sums[i][j]),
                                Load(start + j * kShortLanes));
          Store(_mm256_max_epi16(sum, _mm256_setzero_si256()),
                active + i * joined + j * kShortLanes);
        }
      }
    }
  }
}

ZIMO_AVX2 void Int8Choices::ApplyOtherLayers(int rows, float* outputs) const {
  const std::int64_t joined = joined_;
  for (int row = 0; row < rows; row += kTileRows) {
    const std::int16_t* const inputs = &activations_[row * joined];
    __m256 parts[kTileRows] = {};
    for (int first = 0; first < hidden_; first += kTileVectors * kFloatLanes) {
      Ints sums[kTileRows][kTileVectors] = {};
      const ShortPairs* weights = &hidden_weights_[first / kFloatLanes];
      for (int pair = 0; pair < joined; pair += 2) {
        for (int i = 0; i < kTileRows; ++i) {
          const __m256i both =
              _mm256_set1_epi32(Read<std::int32_t>(inputs + i * joined + pair));
          for (int j = 0; j < kTileVectors; ++j) {
            sums[i][j] += reinterpret_cast<Ints>(
                _mm256_madd_epi16(both, Load(weights + j)));
          }
        }
        weights += hidden_ / kFloatLanes;
      }
      for (int j = 0; j < kTileVectors; ++j) {
        const int at = first + j * kFloatLanes;
        const __m256 unit = _mm256_loadu_ps(&hidden_units_[at]);
        const __m256 bias = _mm256_loadu_ps(&floats_.hidden_bias[at]);
        const __m256 logit = _mm256_loadu_ps(&floats_.logit[at]);
        for (int i = 0; i < kTileRows; ++i) {
          // In this order a NaN is kept, and so a run that diverges says so.
          const __m256 active = _mm256_max_ps(
              _mm256_setzero_ps(),
              _mm256_fmadd_ps(__builtin_convertvector(sums[i][j], __m256), unit,
                              bias));
          parts[i] = _mm256_fmadd_ps(active, logit, parts[i]);
        }
      }
    }
    const __m256 halves = _mm256_hadd_ps(_mm256_hadd_ps(parts[0], parts[1]),
                                         _mm256_hadd_ps(parts[2], parts[3]));
    const __m128 totals =
        _mm256_castps256_ps128(halves) + _mm256_extractf128_ps(halves, 1);
    for (int i = 0; i < std::min(kTileRows, rows - row); ++i) {
      outputs[row + i] = totals[i];
    }
  }
}

#undef ZIMO_AVX2

void Int8Choices::Predict(const Rows& starts,
                          std::span<const std::uint8_t> bytes,
                          std::span<const std::int64_t> owners,
                          std::span<float> outputs) {
  if (WidenRanges(bytes)) {
    RoundFirstLayer();
    RoundHiddenLayer();
  }
  RoundStarts(starts);
  for (std::size_t row = 0; row < owners.size(); row += kBlockRows) {
    const int rows = std::min<int>(kBlockRows, owners.size() - row);
    ShiftInputs(&bytes[row * inputs_], rows);
    ApplyFirstLayer(&owners[row], rows);
    ApplyOtherLayers(rows, &outputs[row]);
  }
}

}  // namespace zimo
