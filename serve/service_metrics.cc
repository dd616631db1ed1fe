#include "serve/service_metrics.h"

#include "base/json.h"
#include "prometheus/text_serializer.h"

namespace zimo {

ServiceMetrics::ServiceMetrics()
    : requests_(AddCounters("zimo_requests_total", "HTTP requests answered")),
      errors_(AddCounters("zimo_errors_total",
                          "HTTP answers with a status of 400 or more")),
      decisions_(AddCounters("zimo_decisions_total",
                             "Decisions, by the checksum of the bot")),
      reloads_(AddCounters("zimo_reloads_total", "Bot files read again")),
      rules_disagree_(AddCounters("zimo_rules_disagree_total",
                                  "Decisions whose `legal` was not the rules'")
                          .Add({})),
      ignored_fields_(AddCounters("zimo_ignored_fields_total",
                                  "Decisions whose request had unknown fields")
                          .Add({})),
      lost_log_lines_(AddCounters("zimo_lost_log_lines_total",
                                  "Lines that a log could not take")
                          .Add({})),
      latency_(prometheus::BuildHistogram()
                   .Name("zimo_request_duration_seconds")
                   .Help("From a request's last byte to its answer being ready")
                   .Register(registry_)) {
  // An alert on a rise needs a zero to rise from.
  for (const char* status : {"400", "404", "408", "413", "431", "500", "503"}) {
    errors_.Add({{"status", status}});
  }
  for (const char* result : {"ok", "failed"}) {
    reloads_.Add({{"result", result}});
  }
}

ServiceMetrics::Counters& ServiceMetrics::AddCounters(const std::string& name,
                                                      const std::string& help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
}

void ServiceMetrics::CountRequest(std::string_view route, int status,
                                  double seconds) {
  const prometheus::Labels labels = {
      {"route", route.empty() ? "other" : std::string(route)}};
  requests_.Add(labels).Increment();
  if (status >= 400) errors_.Add({{"status", Cat(status)}}).Increment();
  latency_
      .Add(labels,
           prometheus::Histogram::BucketBoundaries{1e-4, 2.5e-4, 5e-4, 1e-3,
                                                   2.5e-3, 5e-3, 0.01, 0.025,
                                                   0.05, 0.1, 0.25, 1, 5})
      .Observe(seconds);
}

void ServiceMetrics::CountDecision(const Json& answer) {
  decisions_.Add({{"bot", answer.value("bot", "none")}}).Increment();
  if (answer.value("rules_disagree", false)) rules_disagree_.Increment();
  if (answer.contains("ignored_fields")) ignored_fields_.Increment();
}

void ServiceMetrics::CountReload(bool succeeded) {
  reloads_.Add({{"result", succeeded ? "ok" : "failed"}}).Increment();
}

void ServiceMetrics::CountLostLogLine() { lost_log_lines_.Increment(); }

std::int64_t ServiceMetrics::lost_log_lines() const {
  return static_cast<std::int64_t>(lost_log_lines_.Value());
}

std::string ServiceMetrics::Text() const {
  return prometheus::TextSerializer().Serialize(registry_.Collect());
}

}  // namespace zimo
