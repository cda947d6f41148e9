"""Translates between Qdrant's gRPC messages and the types of its embedded engine."""

from typing import Any

import qdrant_edge as edge
from qdrant_client.conversions.conversion import grpc_to_payload, payload_to_grpc
from qdrant_client.grpc import points_pb2 as points
from qdrant_client.grpc import qdrant_common_pb2 as common


def optional(message: Any, field: str) -> Any:  # noqa: ANN401 - any message, any field
    return getattr(message, field) if message.HasField(field) else None


def condition(message: common.Condition) -> edge.FieldCondition | edge.HasIdCondition:
    if message.HasField("has_id"):
        return edge.HasIdCondition({point.uuid for point in message.has_id.has_id})
    field = message.field
    if field.HasField("range"):
        bounds = {name: optional(field.range, name) for name in ("lt", "lte", "gt", "gte")}
        return edge.FieldCondition(field.key, range=edge.RangeFloat(**bounds))
    if field.match.HasField("keyword"):
        return edge.FieldCondition(field.key, match=edge.MatchValue(field.match.keyword))
    raise NotImplementedError(f"condition {message}")


def selection(message: common.Filter) -> edge.Filter:
    return edge.Filter(
        must=[condition(c) for c in message.must] or None,
        should=[condition(c) for c in message.should] or None,
        must_not=[condition(c) for c in message.must_not] or None,
    )


def vector(message: points.Vector | points.VectorInput) -> list[float] | edge.SparseVector:
    if message.HasField("sparse"):
        return edge.SparseVector(list(message.sparse.indices), list(message.sparse.values))
    return list(message.dense.data)


def vectors(message: points.Vectors) -> dict[str, Any]:
    return {name: vector(value) for name, value in message.vectors.vectors.items()}


def point(message: points.PointStruct) -> edge.Point:
    return edge.Point(message.id.uuid, vectors(message.vectors), grpc_to_payload(dict(message.payload)))


def search(message: points.QueryPoints | points.PrefetchQuery) -> dict[str, Any]:
    """Returns the arguments that a query and a prefetch have in common."""
    query: object
    if message.query.HasField("rrf"):
        query = edge.Fusion.Rrf(message.query.rrf.k, list(message.query.rrf.weights) or None)
    elif message.query.HasField("nearest"):
        query = edge.Query.Nearest(vector(message.query.nearest), using=message.using)
    else:
        raise NotImplementedError(f"query {message.query}")
    return {
        "query": query,
        "limit": message.limit,
        "prefetches": [edge.Prefetch(**search(p)) for p in message.prefetch],
        "filter": selection(message.filter) if message.HasField("filter") else None,
        "score_threshold": optional(message, "score_threshold"),
    }


def found(record: edge.Record | edge.ScoredPoint) -> dict[str, Any]:
    return {"id": common.PointId(uuid=str(record.id)), "payload": payload_to_grpc(record.payload or {})}
