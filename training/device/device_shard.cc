#include "training/device/device_shard.h"

#include <cstddef>
#include <utility>

namespace zimo {

DeviceShard::DeviceShard(Workers& workers, DeviceQueue& queue,
                         DeviceTraining& training)
    : workers_(workers),
      queue_(queue),
      players_{{&training.module(NetworkRole::kPolicy)}},
      critics_{{&training.module(NetworkRole::kCritic)}} {}

void DeviceShard::SetAdvisers(
    std::span<const std::unique_ptr<DeviceModule>> modules) {
  players_.resize(1 + modules.size());
  for (std::size_t i = 0; i < modules.size(); ++i) {
    players_[1 + i].module = modules[i].get();
  }
}

void DeviceShard::StartRollout() {
  for (Answerer* trainee : {&players_.front(), &critics_.front()}) {
    trainee->module->ForgetInputs();
    trainee->decisions = trainee->choices = 0;
  }
}

Status DeviceShard::Advance(Job job, std::optional<NetworkRole> next) {
  for (int half = 0; half < kHalves && ActorsIn(half) > 0; ++half) {
    ZIMO_RETURN_IF_ERROR(Play(half, job));
    if (next) ZIMO_RETURN_IF_ERROR(Send(half, *next));
  }
  return Ok();
}

int DeviceShard::ActorsIn(int half) const {
  return (workers_.actors() - half + kHalves - 1) / kHalves;
}

Actor& DeviceShard::ActorAt(int half, int worker) const {
  return workers_.actor(worker * kHalves + half);
}

std::vector<DeviceShard::Answerer>& DeviceShard::AnswerersOf(
    NetworkRole network) {
  return network == NetworkRole::kPolicy ? players_ : critics_;
}

Status DeviceShard::Play(int half, Job job) {
  Pending pending = std::exchange(pending_[half], {});
  std::vector<float> outputs;
  if (pending.outputs.valid()) {
    ZIMO_ASSIGN_OR_RETURN(outputs, pending.outputs.get());
  }
  return workers_.Run([&](int worker) {
    if (worker >= ActorsIn(half)) return Ok();
    Actor& actor = ActorAt(half, worker);
    for (const JoinedQuery& joined : pending.queries) {
      if (!joined.first_output) continue;
      actor.queries(pending.network)[joined.query].outputs =
          std::span(outputs).subspan(*joined.first_output +
                                     joined.batch.FirstChoice(worker));
    }
    return job(actor);
  });
}

std::vector<DeviceShard::JoinedQuery> DeviceShard::Join(int half,
                                                        NetworkRole network,
                                                        ParcelLayout& layout) {
  std::vector<JoinedQuery> joined;
  std::int64_t outputs = 0;
  std::vector<Answerer>& answerers = AnswerersOf(network);
  for (int query = 0; query < std::ssize(answerers); ++query) {
    std::vector<const Batch*> parts;
    bool is_asked = false;
    for (int worker = 0; worker < ActorsIn(half); ++worker) {
      parts.push_back(&ActorAt(half, worker).queries(network)[query].batch);
      is_asked |= parts.back()->decisions() > 0;
    }
    if (!is_asked) continue;
    Answerer& answerer = answerers[query];
    JoinedQuery& added = joined.emplace_back(JoinedQuery{
        query,
        JoinedBatch(parts, JoinedBatch::Inputs::kBytes, answerer.size, layout),
        answerer.decisions, answerer.choices, std::nullopt});
    answerer.decisions += added.batch.decisions();
    answerer.choices += added.batch.choices();
    if (!ActorAt(half, 0).queries(network)[query].needs_outputs) continue;
    added.first_output = outputs;
    outputs += added.batch.choices();
  }
  return joined;
}

Status DeviceShard::Send(int half, NetworkRole network) {
  const Device& device = queue_.device();
  ParcelLayout layout;
  std::vector<JoinedQuery> queries = Join(half, network, layout);
  if (queries.empty()) return Ok();
  ZIMO_ASSIGN_OR_RETURN(auto parcel, device.NewParcel(layout.bytes));
  ZIMO_RETURN_IF_ERROR(workers_.Run([&](int worker) {
    if (worker >= ActorsIn(half)) return Ok();
    for (const JoinedQuery& joined : queries) {
      joined.batch.Write(worker, *parcel);
      ActorAt(half, worker)
          .queries(network)[joined.query]
          .batch.NumberRowsFrom(
              joined.first_decision_row + joined.batch.FirstDecision(worker),
              joined.first_choice_row + joined.batch.FirstChoice(worker));
    }
    return Ok();
  }));

  std::vector<Device::Request> requests;
  requests.reserve(queries.size());
  for (const JoinedQuery& joined : queries) {
    requests.push_back({AnswerersOf(network)[joined.query].module,
                        joined.batch.ViewIn(*parcel),
                        joined.first_output.has_value()});
  }
  pending_[half] = {network, std::move(queries),
                    queue_.Post([&device, parcel = std::move(parcel),
                                 requests = std::move(requests)] {
                      return device.WaitForOutputs(*parcel, requests);
                    })};
  return Ok();
}

}  // namespace zimo
