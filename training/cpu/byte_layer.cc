#include "training/cpu/byte_layer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "agents/network/zero_negatives.h"
#include "base/bits.h"
#include "base/wide_code.h"

namespace zimo {
namespace {

// Up to eight vectors of a row's outputs, which stay in registers.
template <int kWidth, int kVectors>
struct Stripe {
  static constexpr int kOutputs = kWidth * kVectors;
  static constexpr int kFewestLanes = 4;
  using Floats
      [[gnu::vector_size(std::max(kWidth, kFewestLanes) * sizeof(float))]] =
          float;

  // Calls job(vector, place) for each.
  template <typename Job>
  void ForEach(const Job& job) {
#pragma GCC unroll 8
    for (int i = 0; i < kVectors; ++i) job(vectors[i], i * kWidth);
  }

  void Add(const float* numbers, float times = 1) {
    ForEach([&](Floats& vector, int at) {
      Floats loaded = {};
      std::memcpy(&loaded, numbers + at, kWidth * sizeof(float));
      vector += loaded * times;
    });
  }

  void AddTo(float* numbers, float times) {
    ForEach([&](const Floats& vector, int at) {
      Floats sum = {};
      std::memcpy(&sum, numbers + at, kWidth * sizeof(float));
      sum += vector * times;
      std::memcpy(numbers + at, &sum, kWidth * sizeof(float));
    });
  }

  // With `other` added, and through a ReLU if that is asked.
  template <bool kRelu>
  void Store(const Stripe& other, float* numbers) {
    ForEach([&](const Floats& vector, int at) {
      Floats sum = vector + other.vectors[at / kWidth];
      if constexpr (kRelu) ZeroNegatives(sum);
      std::memcpy(numbers + at, &sum, kWidth * sizeof(float));
    });
  }

  Floats vectors[kVectors] = {};
};

// Covers the outputs from `first` on with stripes, and what is left of them
// with stripes half as wide.
template <int kWidth, int kVectors, typename Job>
void ForEachStripe(std::int64_t first, std::int64_t outputs, const Job& job) {
  using Own = Stripe<kWidth, kVectors>;
  for (; first + Own::kOutputs <= outputs; first += Own::kOutputs) {
    job(Own(), first);
  }
  if constexpr (kVectors > 1) {
    ForEachStripe<kWidth, kVectors / 2>(first, outputs, job);
  } else if constexpr (kWidth > 1) {
    ForEachStripe<kWidth / 2, 1>(first, outputs, job);
  }
}

constexpr int kMostVectors = 8;

// Each decision starts from the row of `starts` that lies `start_stride` on
// from the last one's.
void SumChanges(const ByteChanges& changes, const Rows& weights,
                const float* starts, std::int64_t start_stride, Rows& result) {
  const std::int64_t width = weights.width();
  result.Reshape(std::ssize(changes.rows()), width);
  RunWidestFloats([=, rows = changes.rows(), words = changes.words(),
                   matrix = weights[0], outputs = result[0]]<int kLanes>() {
    ForEachStripe<kLanes, kMostVectors>(
        0, width, [&](auto sum, std::int64_t first) {
          // A narrow stripe would wait for each addition, so it has two sums.
          constexpr bool kIsNarrow = sum.kOutputs < kLanes * kMostVectors;
          decltype(sum) other;
          float* out = outputs + first;
          for (const ByteChanges::Row row : rows) {
            if (row.is_first) {
              sum = other = {};
              sum.Add(starts + row.decision * start_stride + first);
              sum.Add(matrix + first);
            }
            for (int word = 0; word < words; ++word) {
              const ByteChanges::Row part = row.From(word);
              const float* const terms =
                  matrix + first +
                  (1 + word * ByteChanges::kBytesInWord) * width;
              for (SetBits places(*part.changed); places != SetBits::end();) {
                sum.Add(terms + *places * width, part.Amount(*places));
                ++places;
                if (!kIsNarrow || places == SetBits::end()) continue;
                other.Add(terms + *places * width, part.Amount(*places));
                ++places;
              }
            }
            sum.template Store</*kRelu=*/true>(other, out);
            out += width;
          }
        });
  });
}

}  // namespace

ByteLayer::ByteLayer(const std::string& name, const Network& network,
                     std::span<const Parameter> parameters,
                     std::span<const float> weights)
    : outputs_(network.tensors.at(name + ".weight").shape[0]),
      inputs_(network.tensors.at(name + ".weight").shape[1]),
      weights_(weights),
      places_(name, parameters),
      scales_(network.tensors.at(name + ".scale").values),
      no_bias_(outputs_) {
  for (const float mean : network.tensors.at(name + ".mean").values) {
    // A count whose spread is more than its mean is most often 0. One that
    // never varies must keep its value, so that its gradient is exactly 0.
    const float nearest = std::clamp(std::round(mean), 0.F, 255.F);
    const bool is_mostly_zero =
        mean != nearest && mean * scales_[usual_.size()] < 1;
    const float usual = is_mostly_zero ? 0 : nearest;
    usual_.push_back(static_cast<std::uint8_t>(usual));
    excess_.push_back(mean - usual);
  }
  terms_.Reshape(1 + inputs_, outputs_);
  for (const Parameter& parameter : parameters) NoteChange(parameter);
}

void ByteLayer::NoteChange(const Parameter& parameter) {
  if (parameter.offset != places_.matrix) return;
  const float* matrix = &weights_[places_.matrix];
  float* const constant = terms_[0];
  std::fill_n(constant, outputs_, 0);
  for (std::int64_t input = 0; input < inputs_; ++input) {
    float* row = terms_[1 + input];
    for (std::int64_t output = 0; output < outputs_; ++output) {
      row[output] = scales_[input] * matrix[output * inputs_ + input];
      constant[output] -= excess_[input] * row[output];
    }
  }
}

void ByteLayer::Apply(std::span<const std::uint8_t> bytes, Workspace& workspace,
                      Rows& out) const {
  workspace.changes.Find(bytes, usual_, {});
  SumChanges(workspace.changes, terms_,
             places_.bias ? &weights_[*places_.bias] : no_bias_.data(), 0, out);
}

void ByteLayer::ApplyOnto(const Rows& starts,
                          std::span<const std::uint8_t> bytes,
                          std::span<const std::int64_t> owners,
                          Workspace& workspace, Rows& out) const {
  workspace.changes.Find(bytes, usual_, owners);
  SumChanges(workspace.changes, terms_, starts[0], outputs_, out);
}

// A change counts in its own row, and in the decision's later ones.
void ByteLayer::AddGradient(const Rows& d_out, Workspace& workspace,
                            Rows& d_starts) const {
  if (workspace.gradient.count() == 0) {
    workspace.gradient.Reshape(1 + inputs_, outputs_);
    workspace.gradient.Fill(0);
  }
  const ByteChanges& changes = workspace.changes;
  RunWidestFloats([rows = changes.rows(), words = changes.words(),
                   width = outputs_, derivatives = d_out[0],
                   gradient = workspace.gradient[0],
                   sums = d_starts[0]]<int kLanes>() {
    ForEachStripe<kLanes, kMostVectors>(
        0, width, [&](auto sum, std::int64_t first) {
          for (std::int64_t index = std::ssize(rows) - 1; index >= 0; --index) {
            const ByteChanges::Row row = rows[index];
            sum.Add(derivatives + index * width + first);
            for (int word = 0; word < words; ++word) {
              const ByteChanges::Row part = row.From(word);
              float* const terms =
                  gradient + first +
                  (1 + word * ByteChanges::kBytesInWord) * width;
              for (const int place : SetBits(*part.changed)) {
                sum.AddTo(terms + place * width, part.Amount(place));
              }
            }
            if (!row.is_first) continue;
            sum.AddTo(gradient + first, 1);
            sum.template Store</*kRelu=*/false>(
                {}, sums + row.decision * width + first);
            sum = {};
          }
        });
  });
}

void ByteLayer::TakeGradient(Workspace& workspace,
                             std::span<float> gradient) const {
  if (workspace.gradient.count() == 0) return;
  const float* const constant = workspace.gradient[0];
  if (places_.bias) AddRow(constant, outputs_, &gradient[*places_.bias]);
  for (std::int64_t output = 0; output < outputs_; ++output) {
    float* __restrict const row = &gradient[places_.matrix + output * inputs_];
    for (std::int64_t input = 0; input < inputs_; ++input) {
      row[input] += scales_[input] * (workspace.gradient[1 + input][output] -
                                      excess_[input] * constant[output]);
    }
  }
  workspace.gradient.Reshape(0, outputs_);
}

}  // namespace zimo
