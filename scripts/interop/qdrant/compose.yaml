# A real server for the contract suite:
#   docker compose -f scripts/interop/qdrant/compose.yaml up -d
#   READBACK_TEST_QDRANT=http://127.0.0.1:6334 go test -tags interop -run TestInteropQdrant ./memory
services:
  qdrant:
    image: qdrant/qdrant:v1.17.1
    ports:
      - "127.0.0.1:6334:6334"
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
