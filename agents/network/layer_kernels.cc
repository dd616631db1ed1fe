// The kernels that hold weights, multiply matrices or slide a window.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "agents/network/kernel.h"
#include "agents/network/matmul.h"

namespace zimo {
namespace {

// A window that slides over two axes. A single axis is a height of 1.
class Window {
 public:
  Window(const KernelSpec& spec, std::span<const std::int64_t> kernel)
      : channels_(spec.inputs[0][0]) {
    const Node& node = spec.node;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
      axes_[axis + axes_.size() - kernel.size()] = {
          spec.inputs[0][axis + 1],
          spec.result[axis + 1],
          kernel[axis],
          node.stride[axis],
          node.padding[axis],
          node.op == Op::kConv ? node.dilation[axis] : 1};
    }
  }

  std::int64_t places() const { return axes_[0].out * axes_[1].out; }
  std::int64_t taps() const { return axes_[0].kernel * axes_[1].kernel; }

  // Writes [channels, taps, places]: what each tap of the window covers at each
  // of its places, or `padding` beyond the edge.
  void Unfold(const float* in, float padding, float* out) const {
    const auto& [down, across] = axes_;
    for (std::int64_t channel = 0; channel < channels_; ++channel) {
      for (std::int64_t tap = 0; tap < taps(); ++tap) {
        for (std::int64_t place = 0; place < down.out; ++place) {
          const std::int64_t y = down.Source(place, tap / across.kernel);
          std::fill_n(out, across.out, padding);
          if (y >= 0 && y < down.in) {
            across.Copy(in + (channel * down.in + y) * across.in,
                        tap % across.kernel, out);
          }
          out += across.out;
        }
      }
    }
  }

 private:
  struct Axis {
    std::int64_t Source(std::int64_t place, std::int64_t tap) const {
      return place * stride + tap * dilation - padding;
    }

    void Copy(const float* line, std::int64_t tap, float* unfolded) const {
      for (std::int64_t place = 0; place < out; ++place) {
        const std::int64_t x = Source(place, tap);
        if (x >= 0 && x < in) unfolded[place] = line[x];
      }
    }

    std::int64_t in = 1;
    std::int64_t out = 1;
    std::int64_t kernel = 1;
    std::int64_t stride = 1;
    std::int64_t padding = 0;
    std::int64_t dilation = 1;
  };

  std::int64_t channels_;
  std::array<Axis, 2> axes_ = {};
};

const float* OptionalTensor(const KernelSpec& spec, std::size_t input) {
  return input < spec.tensors.size() ? spec.tensors[input]->values.data()
                                     : nullptr;
}

}  // namespace

Kernel LinearKernel(const KernelSpec& spec) {
  const bool standardized = spec.node.op == Op::kStandardizedLinear;
  const int weight_at = standardized ? 3 : 1;
  const std::vector<float>& weight = spec.tensors[weight_at]->values;
  const float* stored_bias = OptionalTensor(spec, weight_at + 1);
  const std::int64_t inputs = spec.inputs[0].back();
  const std::int64_t outputs = spec.result.back();

  // Standardizing the weights once saves standardizing every row.
  std::vector<float> by_input(weight.size());
  std::vector<float> bias(outputs);
  for (std::int64_t output = 0; output < outputs; ++output) {
    double start = stored_bias != nullptr ? stored_bias[output] : 0;
    for (std::int64_t input = 0; input < inputs; ++input) {
      float& value = by_input[input * outputs + output];
      value = weight[output * inputs + input];
      if (!standardized) continue;
      value *= spec.tensors[2]->values[input];
      start -= static_cast<double>(value) * spec.tensors[1]->values[input];
    }
    bias[output] = static_cast<float>(start);
  }
  return
      [=, rows = SizeOf(spec.result) / outputs, by_input = std::move(by_input),
       bias = std::move(bias)](const KernelCall& call) {
        Multiply({.rows = rows * call.copies,
                  .depth = inputs,
                  .columns = outputs,
                  .left = call.Input(0),
                  .left_row_stride = inputs,
                  .left_depth_stride = 1,
                  .right = by_input.data(),
                  .out = call.out,
                  .bias = bias.data(),
                  .skips_zeros = true});
      };
}

Kernel ConvKernel(const KernelSpec& spec) {
  const Window window(spec, std::span(spec.inputs[1]).subspan(2));
  const std::int64_t groups = spec.node.groups;
  const std::int64_t channels = spec.result[0] / groups;
  const std::int64_t depth = spec.inputs[1][1] * window.taps();
  const std::int64_t places = window.places();
  const float* bias = OptionalTensor(spec, 2);
  return [=](const KernelCall& call) {
    for (int copy = 0; copy < call.copies; ++copy) {
      float* out = call.out + copy * groups * channels * places;
      window.Unfold(call.Input(0, copy), 0, call.unfolded);
      for (std::int64_t group = 0; group < groups; ++group) {
        Multiply({channels, depth, places,
                  call.Input(1) + group * channels * depth, depth, 1,
                  call.unfolded + group * depth * places,
                  out + group * channels * places});
      }
      if (bias == nullptr) continue;
      for (const float shift : std::span(bias, groups * channels)) {
        for (float& value : std::span(out, places)) value += shift;
        out += places;
      }
    }
  };
}

Kernel PoolKernel(const KernelSpec& spec) {
  const Window window(spec, spec.node.kernel);
  const bool highest = spec.node.op == Op::kMaxPool;
  const AxisSplit taps(
      TensorShape{spec.result[0], window.taps(), window.places()}, 1);
  return [=](const KernelCall& call) {
    for (int copy = 0; copy < call.copies; ++copy) {
      window.Unfold(call.Input(0, copy),
                    highest ? -std::numeric_limits<float>::infinity() : 0,
                    call.unfolded);
      Reduce(highest ? Op::kMax : Op::kMean, taps, call.unfolded,
             call.out + copy * taps.outer * taps.inner);
    }
  };
}

Kernel EmbeddingKernel(const KernelSpec& spec) {
  const std::int64_t count = SizeOf(spec.inputs[0]);
  const auto last_row = static_cast<float>(spec.inputs[1][0] - 1);
  const std::int64_t width = spec.inputs[1][1];
  return [=](const KernelCall& call) {
    float* out = call.out;
    for (const float index : std::span(call.Input(0), count * call.copies)) {
      // Written so that NaN gives row 0.
      const auto row =
          static_cast<std::int64_t>(index > 0 ? std::min(index, last_row) : 0);
      out = std::copy_n(call.Input(1) + row * width, width, out);
    }
  };
}

Kernel NormKernel(const KernelSpec& spec) {
  const std::int64_t width = spec.result.back();
  const std::int64_t rows = SizeOf(spec.result) / width;
  const bool centred = spec.node.op == Op::kLayerNorm;
  const float epsilon = spec.node.epsilon;
  const float* weight = OptionalTensor(spec, 1);
  const float* bias = OptionalTensor(spec, 2);
  return [=](const KernelCall& call) {
    for (std::int64_t row = 0; row < rows * call.copies; ++row) {
      const std::span in(call.Input(0) + row * width, width);
      double mean = 0;
      if (centred) {
        for (const float x : in) mean += x;
        mean /= width;
      }
      double squares = 0;
      for (const float x : in) squares += (x - mean) * (x - mean);
      const double scale = 1 / std::sqrt(squares / width + epsilon);
      for (std::int64_t i = 0; i < width; ++i) {
        auto value = static_cast<float>((in[i] - mean) * scale);
        if (weight != nullptr) value *= weight[i];
        if (bias != nullptr) value += bias[i];
        call.out[row * width + i] = value;
      }
    }
  };
}

Kernel MatmulKernel(const KernelSpec& spec) {
  const AxisSplit split(spec.result, std::ssize(spec.result) - 2);
  const std::int64_t rows = split.size;
  const std::int64_t columns = split.inner;
  const std::int64_t depth = spec.inputs[0].back();
  return [=](const KernelCall& call) {
    float* out = call.out;
    for (int copy = 0; copy < call.copies; ++copy) {
      for (std::int64_t i = 0; i < split.outer; ++i, out += rows * columns) {
        Multiply({rows, depth, columns, call.Input(0, copy) + i * rows * depth,
                  depth, 1, call.Input(1, copy) + i * depth * columns, out});
      }
    }
  };
}

}  // namespace zimo
