#include "training/cpu/byte_layer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/bits.h"
#include "base/wide_code.h"

namespace zimo {

void PackedInputs::FindLiveInputs(std::span<const std::uint8_t> bytes,
                                  std::span<const std::uint8_t> usual) {
  const std::int64_t width = std::ssize(usual);
  terms_.assign(1, 0);
  usual_.assign(1, 0);
  slices_.clear();
  for (std::int64_t first = 0; first < width; first += kVectorLanes) {
    // The last slice starts early, so as not to run over the row's end.
    const std::int64_t from = std::min(first, width - kVectorLanes);
    const ByteVector expected = LoadBytes(&usual[from]);
    ByteVector changes = {};
    for (std::size_t at = from; at < bytes.size(); at += width) {
      changes |= LoadBytes(&bytes[at]) ^ expected;
    }
    const unsigned live = LaneBits(changes != 0) & (~0U << (first - from));
    if (live == 0) continue;
    Slice& slice = slices_.emplace_back(ByteVector{}, from, std::ssize(terms_));
    for (const int lane : SetBits(live)) {
      slice.places[terms_.size() - slice.to] = static_cast<std::int8_t>(lane);
      terms_.push_back(static_cast<int>(1 + from + lane));
      usual_.push_back(usual[from + lane]);
    }
  }
}

void PackedInputs::Pack(std::span<const std::uint8_t> bytes,
                        std::span<const std::uint8_t> usual) {
  FindLiveInputs(bytes, usual);
  const std::int64_t width = std::ssize(usual);
  const std::int64_t rows = std::ssize(bytes) / width;
  const std::int64_t vectors = (std::ssize(terms_) - 1) / kVectorLanes + 1;
  const std::int64_t columns = vectors * kVectorLanes;
  usual_.resize(columns);
  // A slice is stored whole, and what follows it overwrites its spare lanes.
  bytes_.resize(
      std::max<std::size_t>(bytes_.size(), rows * columns + kVectorLanes));
  floats_.Reshape(rows, columns);
  RunWidestFloats([=, slices = std::span(slices_), packed = bytes_.data(),
                   centre = usual_.data(), floats = floats_[0]]<int>() {
    for (std::int64_t row = 0; row < rows; ++row) {
      packed[row * columns] = 1;
      for (const Slice& slice : slices) {
        StoreBytes(
            Pick(LoadBytes(&bytes[row * width + slice.from]), slice.places),
            &packed[row * columns + slice.to]);
      }
    }
    for (std::int64_t row = 0; row < rows; ++row) {
      const std::uint8_t* __restrict const from = &packed[row * columns];
      float* __restrict const to = &floats[row * columns];
      for (std::int64_t i = 0; i < vectors * kVectorLanes; ++i) {
        to[i] = static_cast<float>(from[i]) - centre[i];
      }
    }
  });
}

ByteLayer::ByteLayer(const std::string& name, const Network& network,
                     std::span<const Parameter> parameters,
                     std::span<const float> weights)
    : outputs_(network.tensors.at(name + ".weight").shape[0]),
      inputs_(network.tensors.at(name + ".weight").shape[1]),
      weights_(weights),
      places_(name, parameters),
      scales_(network.tensors.at(name + ".scale").values) {
  for (const float mean : network.tensors.at(name + ".mean").values) {
    const float nearest = std::clamp(std::round(mean), 0.F, 255.F);
    usual_.push_back(static_cast<std::uint8_t>(nearest));
    excess_.push_back(mean - nearest);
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

Matmul ByteLayer::Prepare(std::span<const std::uint8_t> bytes,
                          Workspace& workspace, Rows& out) const {
  workspace.inputs.Pack(bytes, usual_);
  const std::span<const int> terms = workspace.inputs.terms();
  const Rows& in = workspace.inputs.floats();
  workspace.packed.Reshape(std::ssize(terms), outputs_);
  for (std::int64_t i = 0; i < std::ssize(terms); ++i) {
    std::copy_n(terms_[terms[i]], outputs_, workspace.packed[i]);
  }
  return {.rows = in.count(),
          .depth = std::ssize(terms),
          .columns = outputs_,
          .left = in[0],
          .left_row_stride = in.width(),
          .left_depth_stride = 1,
          .right = workspace.packed[0],
          .out = out[0],
          .relu = true};
}

void ByteLayer::Apply(std::span<const std::uint8_t> bytes, Workspace& workspace,
                      Rows& out) const {
  out.Reshape(std::ssize(bytes) / inputs_, outputs_);
  Matmul product = Prepare(bytes, workspace, out);
  if (places_.bias) product.bias = &weights_[*places_.bias];
  Multiply(product);
}

void ByteLayer::ApplyOnto(std::span<const std::uint8_t> bytes,
                          Workspace& workspace, Rows& out) const {
  Matmul product = Prepare(bytes, workspace, out);
  product.accumulate = true;
  Multiply(product);
}

void ByteLayer::AddGradient(const Rows& d_out, Workspace& workspace) const {
  if (workspace.gradient.count() == 0) {
    workspace.gradient.Reshape(1 + inputs_, outputs_);
    workspace.gradient.Fill(0);
  }
  const std::span<const int> terms = workspace.inputs.terms();
  const Rows& in = workspace.inputs.floats();
  Multiply({std::ssize(terms), in.count(), outputs_, in[0], 1, in.width(),
            d_out[0], workspace.packed[0]});
  RunWidestFloats([&]<int>() {
    for (std::int64_t i = 0; i < std::ssize(terms); ++i) {
      AddRow(workspace.packed[i], outputs_, workspace.gradient[terms[i]]);
    }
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
