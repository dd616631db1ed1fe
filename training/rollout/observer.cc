#include "training/rollout/observer.h"

#include <array>
#include <utility>
#include <vector>

#include "proto/training.pb.h"
#include "training/networks/critic_file.h"
#include "training/rollout/critic_inputs.h"

namespace zimo {
namespace {

void AddRow(const std::uint8_t* row, const Observed& decision,
            const Shortlist* choices, Batch& batch) {
  batch.AddDecision(row);
  if (choices == nullptr) return batch.AddChoices(row, decision.table.legal());
  for (const Candidate& choice : *choices) {
    batch.AddChoice(row, choice.slot,
                    decision.look_ahead.ActionIn(choice.slot));
  }
}

class SeatObserver : public Observer {
 public:
  SeatObserver(const Encoder& encoder, float value_scale)
      : encoder_(encoder), value_scale_(value_scale) {}

  std::span<const EncoderInput> inputs() const override {
    return encoder_.inputs;
  }

  void Add(const Observed& decision, const Shortlist* choices,
           Batch& batch) const override {
    const std::uint8_t* row = decision.look_ahead.bytes;
    std::array<std::uint8_t, kMaxRowBytes> own_row;
    if (&encoder_ != decision.look_ahead.layout.encoder) {
      encoder_.EncodeInUnits(decision.table.view(), value_scale_,
                             own_row.data());
      row = own_row.data();
    }
    AddRow(row, decision, choices, batch);
  }

 private:
  const Encoder& encoder_;
  const float value_scale_;
};

class CriticObserver : public Observer {
 public:
  CriticObserver(proto::NetworkConfig config, const LookAheadLayout& layout)
      : config_(std::move(config)),
        inputs_(CriticRow::Inputs(config_, layout)) {}

  std::span<const EncoderInput> inputs() const override { return inputs_; }

  void Add(const Observed& decision, const Shortlist* choices,
           Batch& batch) const override {
    CriticRow row(config_, decision.table, decision.look_ahead,
                  decision.prospects, decision.against_opponents);
    if (choices != nullptr) {
      for (const Candidate& choice : *choices) row.EncodeChoice(choice.slot);
    } else {
      const int slots = decision.table.legal().size();
      for (int slot = 0; slot < slots; ++slot) row.EncodeChoice(slot);
    }
    AddRow(row.bytes(), decision, choices, batch);
  }

 private:
  const proto::NetworkConfig config_;
  const std::vector<EncoderInput> inputs_;
};

class OwnCriticObserver : public Observer {
 public:
  OwnCriticObserver(const Encoder& encoder, float value_scale)
      : encoder_(encoder),
        inputs_(CriticInputs(encoder)),
        value_scale_(value_scale) {}

  std::span<const EncoderInput> inputs() const override { return inputs_; }

  void Add(const Observed& decision, const Shortlist* choices,
           Batch& batch) const override {
    std::array<std::uint8_t, kMaxRowBytes + sizeof(HiddenInputsAndTiles)> row;
    encoder_.EncodeInUnits(decision.table.view(), value_scale_, row.data());
    EncodeHiddenInputs(
        decision.table, decision.prospects,
        *reinterpret_cast<HiddenInputsAndTiles*>(&row[encoder_.bytes]));
    AddRow(row.data(), decision, choices, batch);
  }

 private:
  const Encoder& encoder_;
  const std::vector<EncoderInput> inputs_;
  const float value_scale_;
};

}  // namespace

std::unique_ptr<Observer> MakeSeatObserver(const Encoder& encoder,
                                           float value_scale) {
  return std::make_unique<SeatObserver>(encoder, value_scale);
}

std::unique_ptr<Observer> MakeCriticObserver(const proto::NetworkConfig& config,
                                             const LookAheadLayout& layout) {
  return std::make_unique<CriticObserver>(config, layout);
}

std::unique_ptr<Observer> MakeOwnCriticObserver(const Encoder& encoder,
                                                float value_scale) {
  return std::make_unique<OwnCriticObserver>(encoder, value_scale);
}

}  // namespace zimo
