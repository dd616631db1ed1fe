#include "training/device/packing.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ranges>
#include <type_traits>
#include <utility>

namespace zimo {
namespace {

// A GPU reads fastest from arrays that start at such a multiple of bytes.
constexpr std::int64_t kAlignment = 256;

std::int64_t RoundUp(std::int64_t number, std::int64_t multiple) {
  return (number + multiple - 1) / multiple * multiple;
}

void GrowToHold(std::int64_t needed, std::int64_t& size) {
  // With some room to spare, few later batches will be larger.
  if (needed > size) size = RoundUp(needed + needed / 16, 32);
}

// Joins the same vector of each part.
template <typename Parts, typename VectorOf>
auto Join(const Parts& parts, VectorOf vector_of, std::int64_t size,
          ParcelLayout& layout) {
  using Element = std::ranges::range_value_t<
      std::invoke_result_t<VectorOf, decltype(parts[0])>>;
  std::vector<std::span<const Element>> arrays;
  arrays.reserve(parts.size());
  for (const auto& part : parts) {
    arrays.emplace_back(std::invoke(vector_of, part));
  }
  return JoinedArray<Element>(std::move(arrays), size, layout);
}

JoinedBatch JoinRows(std::span<const Minibatch> parts, Batch Minibatch::* batch,
                     BatchSize& size, ParcelLayout& layout) {
  std::vector<const Batch*> batches;
  for (const Minibatch& part : parts) batches.push_back(&(part.*batch));
  return {batches, JoinedBatch::Inputs::kRowNumbers, size, layout};
}

}  // namespace

void BatchSize::Fit(std::int64_t used_decisions, std::int64_t used_choices) {
  // The choices that only pad belong to decisions that do.
  GrowToHold(used_decisions + 1, decisions);
  GrowToHold(used_choices - used_decisions, further_choices);
}

template <typename Element>
JoinedArray<Element>::JoinedArray(std::vector<std::span<const Element>> parts,
                                  std::int64_t size, ParcelLayout& layout)
    : parts_(std::move(parts)), starts_{0}, first_byte_(layout.bytes) {
  for (const auto part : parts_) {
    starts_.push_back(starts_.back() + std::ssize(part));
  }
  size_ = std::max(size, starts_.back());
  layout.bytes += RoundUp(size_ * std::int64_t{sizeof(Element)}, kAlignment);
}

template <typename Element>
std::span<Element> JoinedArray<Element>::Write(int part,
                                               const Parcel& parcel) const {
  if (size_ == 0) return {};
  const auto own = In(parcel).subspan(starts_[part], parts_[part].size());
  std::copy(parts_[part].begin(), parts_[part].end(), own.begin());
  const std::span<Element> padding = PaddingOf(part, parcel);
  std::fill(padding.begin(), padding.end(), Element());
  return own;
}

template <typename Element>
std::span<Element> JoinedArray<Element>::PaddingOf(int part,
                                                   const Parcel& parcel) const {
  const std::span<Element> padding = In(parcel).subspan(starts_.back());
  const auto edge = [&](int at) {
    return padding.begin() + std::ssize(padding) * at / std::ssize(parts_);
  };
  return {edge(part), edge(part + 1)};
}

template <typename Element>
std::span<Element> JoinedArray<Element>::In(const Parcel& parcel) const {
  return {reinterpret_cast<Element*>(parcel.bytes().data() + first_byte_),
          static_cast<std::size_t>(size_)};
}

JoinedBatch::JoinedBatch(std::span<const Batch* const> parts, Inputs inputs,
                         BatchSize& size, ParcelLayout& layout) {
  for (const Batch* part : parts) {
    first_decisions_.push_back(first_decisions_.back() + part->decisions());
    first_choices_.push_back(first_choices_.back() + part->choices());
  }
  size.Fit(first_decisions_.back(), first_choices_.back());
  size_ = size;

  owners_ = Join(parts, &Batch::owners, choices(), layout);
  actions_ = Join(parts, &Batch::actions, choices(), layout);
  if (inputs == Inputs::kRowNumbers) {
    places_ = Join(parts, &Batch::places, 0, layout);
    decision_rows_ = Join(parts, &Batch::decision_rows, decisions(), layout);
    choice_rows_ = Join(parts, &Batch::choice_rows, choices(), layout);
    return;
  }
  for (std::size_t i = 0; i < parts[0]->columns().size(); ++i) {
    const Batch::Column& column = parts[0]->columns()[i];
    const std::int64_t rows = column.per_choice ? choices() : decisions();
    const auto bytes_of = [i](const Batch* part) {
      return std::span(part->columns()[i].bytes);
    };
    columns_.push_back({Join(parts, bytes_of, rows * column.width, layout),
                        column.width, column.per_choice});
  }
}

void JoinedBatch::Write(int part, const Parcel& parcel) const {
  for (const Column& column : columns_) column.bytes.Write(part, parcel);
  actions_.Write(part, parcel);
  decision_rows_.Write(part, parcel);
  choice_rows_.Write(part, parcel);
  const std::int64_t first = FirstDecision(part);
  for (std::int64_t& owner : owners_.Write(part, parcel)) owner += first;
  for (std::int64_t& place : places_.Write(part, parcel)) {
    place += first * kMaxChoices;
  }

  // Dealt out in turn, so that as many choices as decisions are one each.
  const std::int64_t used = first_decisions_.back();
  const std::span<std::int64_t> padding = owners_.PaddingOf(part, parcel);
  std::int64_t dealt =
      padding.data() - owners_.In(parcel).data() - first_choices_.back();
  for (std::int64_t& owner : padding) {
    owner = used + dealt++ % (decisions() - used);
  }
}

BatchView JoinedBatch::ViewIn(const Parcel& parcel) const {
  BatchView view = {.decisions = decisions(),
                    .columns = {},
                    .owners = owners_.In(parcel),
                    .actions = actions_.In(parcel),
                    .places = places_.In(parcel),
                    .places_per_decision = kMaxChoices,
                    .decision_rows = decision_rows_.In(parcel),
                    .choice_rows = choice_rows_.In(parcel)};
  for (const auto& [bytes, width, per_choice] : columns_) {
    view.columns.push_back({bytes.In(parcel), width, per_choice});
  }
  return view;
}

JoinedMinibatch::JoinedMinibatch(std::span<const Minibatch> parts, Sizes& sizes,
                                 ParcelLayout& layout)
    : policy_(JoinRows(parts, &Minibatch::policy, sizes.policy, layout)),
      critic_(JoinRows(parts, &Minibatch::critic, sizes.critic, layout)),
      targets_(Join(parts, &Minibatch::targets, 0, layout)),
      returns_(Join(parts, &Minibatch::returns, 0, layout)) {
  for (int head = 0; head < kHeads; ++head) {
    const auto truths_of = [head](const Minibatch& part) {
      return std::span(part.heads[head].truths);
    };
    const auto weights_of = [head](const Minibatch& part) {
      return std::span(part.heads[head].weights);
    };
    truths_[head] = Join(parts, truths_of, 0, layout);
    weights_[head] = Join(parts, weights_of, 0, layout);
  }
  for (const Minibatch& part : parts) learnable_ += part.learnable;
}

void JoinedMinibatch::Write(int part, const Parcel& parcel) const {
  policy_.Write(part, parcel);
  critic_.Write(part, parcel);
  targets_.Write(part, parcel);
  returns_.Write(part, parcel);
  for (int head = 0; head < kHeads; ++head) {
    truths_[head].Write(part, parcel);
    weights_[head].Write(part, parcel);
  }
}

MinibatchView JoinedMinibatch::ViewIn(const Parcel& parcel) const {
  MinibatchView view = {.policy = policy_.ViewIn(parcel),
                        .targets = targets_.In(parcel),
                        .learnable = learnable_,
                        .heads = {},
                        .critic = critic_.ViewIn(parcel),
                        .returns = returns_.In(parcel)};
  for (int head = 0; head < kHeads; ++head) {
    view.heads[head] = {truths_[head].In(parcel), weights_[head].In(parcel)};
  }
  return view;
}

}  // namespace zimo
