# The suite fails if one of these passes, or if any other check fails.
server:
  # These two need a diagnostic tool named test_missing_capability. Our tool needs no client capability.
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  # Needs a diagnostic tool named test_streaming_elicitation. We send clients no requests.
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream
  # Needs a diagnostic tool named test_logging_tool. We send clients no logs.
  - server-stateless:sep-2575-server-no-log-without-loglevel
  # These list prompts and resources. We declare neither, and server-stateless requires us to refuse them.
  - caching:sep-2549-prompts-list-caching-hints
  - caching:sep-2549-resources-list-caching-hints
  - caching:sep-2549-resources-templates-list-caching-hints
