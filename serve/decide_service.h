// Answers `decide` requests, under whatever rules each gives, by the first of
// its agents that plays them or by the one that the request names.
// Thread-safe.
//
//   ZIMO_ASSIGN_OR_RETURN(const auto service,
//                         DecideService::Create({.agents = {source}}));
//   ZIMO_ASSIGN_OR_RETURN(const Json answer, service->Answer(request));

#ifndef ZIMO_SERVE_DECIDE_SERVICE_H_
#define ZIMO_SERVE_DECIDE_SERVICE_H_

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/status.h"
#include "env/room.h"
#include "serve/served_agent.h"

namespace zimo {

struct ServiceOptions {
  std::vector<AgentSource> agents;
  Coverage coverage = Coverage::kRequired;
  bool take_wins = false;  // For the requests that do not say.
  // Unless null, rules that some agent must play, now and after every reload.
  Json required_rules{};
};

class DecideService {
 public:
  static StatusOr<std::unique_ptr<DecideService>> Create(
      const ServiceOptions& options);

  // `complete`, if given, receives the request with the service's defaults
  // written into it.
  StatusOr<Json> Answer(const Json& request, Json* complete = nullptr) const;

  struct Reloaded {
    std::string name;
    std::string checksum;  // Of the bot that now plays.
    Status status;         // Why the old bot stays, if it does.
  };
  // Reads each bot file again. Requests go on meanwhile, and each is answered
  // wholly by an old bot or a new one. One thread at a time may call this.
  std::vector<Reloaded> Reload();

 private:
  struct Seating {
    Room room;
    std::shared_ptr<const ServedAgent> served;
    std::shared_ptr<const Agent> agent;
  };

  // The agents between two reloads, and who plays each room asked for so far.
  struct Lineup {
    explicit Lineup(std::vector<std::shared_ptr<const ServedAgent>> agents)
        : agents(std::move(agents)) {}

    const std::vector<std::shared_ptr<const ServedAgent>> agents;
    std::mutex mutex;
    // By the agent's name, if one was asked for, and the rules' text.
    std::map<std::pair<std::string, std::string>,
             std::shared_ptr<const Seating>>
        seatings;
  };

  explicit DecideService(ServiceOptions options)
      : options_(std::move(options)) {}

  std::shared_ptr<Lineup> CurrentLineup() const;
  Status Adopt(std::vector<std::shared_ptr<const ServedAgent>> agents);
  StatusOr<std::shared_ptr<const Seating>> SeatingFor(
      Lineup& lineup, const Json& request, const std::string& name) const;
  StatusOr<Seating> Choose(const Lineup& lineup, const Room& room,
                           const std::string& name) const;

  const ServiceOptions options_;
  mutable std::mutex mutex_;
  std::shared_ptr<Lineup> lineup_;
};

}  // namespace zimo

#endif  // ZIMO_SERVE_DECIDE_SERVICE_H_
