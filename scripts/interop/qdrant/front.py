"""A gRPC front on Qdrant's own engine, for tests only.

It translates the calls that Readback makes. All storing, filtering, scoring and
fusion is the engine's. It prints its port, and ends when its input closes.

Each line of input names a fault of a cluster to act out from then on, and is
echoed once it holds: "lost node", "lost shard", "rate limit" or "none".
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import convert
import grpc
import qdrant_edge as edge
from qdrant_client.grpc import collections_pb2 as collections
from qdrant_client.grpc import points_pb2 as points
from qdrant_client.grpc import qdrant_common_pb2 as common
from qdrant_client.grpc import qdrant_pb2 as qdrant

DISTANCES = {collections.Distance.Cosine: edge.Distance.Cosine}
DONE = points.PointsOperationResponse(result=points.UpdateResult(status=points.UpdateStatus.Completed))


class MissingError(Exception):
    """There is no such collection."""


class FaultError(Exception):
    """What a cluster answers, in Qdrant's own status and words."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class Front:
    """Each collection is one shard. One call runs at a time."""

    def __init__(self, folder: Path, version: str) -> None:
        self.folder = folder
        self.version = version
        self.fault = "none"
        self.shards: dict[str, edge.EdgeShard] = {}
        self.infos: dict[str, collections.CollectionInfo] = {}

    def shard(self, name: str) -> edge.EdgeShard:
        if name not in self.shards:
            raise MissingError(f"Not found: Collection `{name}` doesn't exist!")
        if self.fault == "lost shard":
            raise FaultError(grpc.StatusCode.NOT_FOUND, "Not found: Shard 0 not found")
        if self.fault == "rate limit":
            self.fault = "none"
            raise FaultError(grpc.StatusCode.RESOURCE_EXHAUSTED, "Rate limiting exceeded: retry after 1s")
        if self.live_replicas(name) < 1:
            raise FaultError(grpc.StatusCode.INTERNAL, "The replica set does not have enough active replicas")
        return self.shards[name]

    def live_replicas(self, name: str) -> int:
        return max(1, self.infos[name].config.params.replication_factor) - (self.fault == "lost node")

    def since(self, minor: int) -> bool:
        return int(self.version.split(".")[1]) >= minor

    def health(self, _: qdrant.HealthCheckRequest) -> qdrant.HealthCheckReply:
        return qdrant.HealthCheckReply(title="test front", version=self.version)

    def create(self, request: collections.CreateCollection) -> collections.CollectionOperationResponse:
        name = request.collection_name
        if name in self.shards:
            raise ValueError(f"Collection `{name}` already exists!")
        config = edge.EdgeConfig(
            vectors={
                key: edge.EdgeVectorParams(value.size, DISTANCES[value.distance])
                for key, value in request.vectors_config.params_map.map.items()
            },
            sparse_vectors={
                key: edge.EdgeSparseVectorParams(modifier=edge.Modifier.Idf if value.modifier else None)
                for key, value in request.sparse_vectors_config.map.items()
            },
        )
        self.shards[name] = edge.EdgeShard.create(tempfile.mkdtemp(dir=self.folder), config)
        params = collections.CollectionParams(
            vectors_config=request.vectors_config,
            sparse_vectors_config=request.sparse_vectors_config,
            shard_number=request.shard_number,
            replication_factor=request.replication_factor,
            write_consistency_factor=request.write_consistency_factor,
        )
        self.infos[name] = collections.CollectionInfo(config=collections.CollectionConfig(params=params))
        return collections.CollectionOperationResponse(result=True)

    def drop(self, request: collections.DeleteCollection) -> collections.CollectionOperationResponse:
        if shard := self.shards.pop(request.collection_name, None):
            shard.close()
        return collections.CollectionOperationResponse(result=True)

    def describe(self, request: collections.GetCollectionInfoRequest) -> collections.GetCollectionInfoResponse:
        self.shard(request.collection_name)
        return collections.GetCollectionInfoResponse(result=self.infos[request.collection_name])

    def update(self, name: str, operation: edge.UpdateOperation) -> points.PointsOperationResponse:
        shard = self.shard(name)
        if self.live_replicas(name) < self.infos[name].config.params.write_consistency_factor:
            raise FaultError(grpc.StatusCode.INTERNAL, "Failed to apply operation to enough replicas")
        shard.update(operation)
        return DONE

    def index(self, request: points.CreateFieldIndexCollection) -> points.PointsOperationResponse:
        schema: edge.PayloadSchemaType | edge.KeywordIndexParams = edge.PayloadSchemaType.Integer
        if request.field_type == points.FieldType.FieldTypeKeyword:
            schema = edge.KeywordIndexParams(is_tenant=request.field_index_params.keyword_index_params.is_tenant)
        done = self.update(request.collection_name, edge.UpdateOperation.create_field_index(request.field_name, schema))
        self.infos[request.collection_name].payload_schema[request.field_name].params.CopyFrom(
            request.field_index_params
        )
        return done

    def upsert(self, request: points.UpsertPoints) -> points.PointsOperationResponse:
        insert = request.update_mode == points.UpdateMode.InsertOnly and self.since(17)
        operation = edge.UpdateOperation.upsert_points(
            [convert.point(p) for p in request.points], update_mode=edge.UpdateMode.InsertOnly if insert else None
        )
        return self.update(request.collection_name, operation)

    def update_vectors(self, request: points.UpdatePointVectors) -> points.PointsOperationResponse:
        changes = [edge.PointVectors(p.id.uuid, convert.vectors(p.vectors)) for p in request.points]
        return self.update(request.collection_name, edge.UpdateOperation.update_vectors(changes))

    def delete(self, request: points.DeletePoints) -> points.PointsOperationResponse:
        operation = edge.UpdateOperation.delete_points_by_filter(convert.selection(request.points.filter))
        return self.update(request.collection_name, operation)

    def count(self, request: points.CountPoints) -> points.CountResponse:
        wanted = edge.CountRequest(request.exact, convert.selection(request.filter))
        return points.CountResponse(result=points.CountResult(count=self.shard(request.collection_name).count(wanted)))

    def scroll(self, request: points.ScrollPoints) -> points.ScrollResponse:
        records, offset = self.shard(request.collection_name).scroll(
            edge.ScrollRequest(
                offset=request.offset.uuid or None,
                limit=request.limit,
                filter=convert.selection(request.filter),
                with_payload=request.with_payload.enable,
            )
        )
        return points.ScrollResponse(
            result=[points.RetrievedPoint(**convert.found(r)) for r in records],
            next_page_offset=None if offset is None else common.PointId(uuid=str(offset)),
        )

    def query(self, request: points.QueryPoints) -> points.QueryResponse:
        if request.query.HasField("rrf") and not self.since(17):
            raise ValueError("this version has no weighted RRF")
        wanted = edge.QueryRequest(with_payload=request.with_payload.enable, **convert.search(request))
        hits = self.shard(request.collection_name).query(wanted)
        return points.QueryResponse(result=[points.ScoredPoint(score=h.score, **convert.found(h)) for h in hits])

    def query_batch(self, request: points.QueryBatchPoints) -> points.QueryBatchResponse:
        results = [points.BatchResult(result=self.query(q).result) for q in request.query_points]
        return points.QueryBatchResponse(result=results)


def handler(method: Callable[[Any], Any], api_key: str, log: Path | None) -> object:
    request_type = next(iter(method.__annotations__.values()))

    def serve(data: bytes, context: Any) -> Any:  # noqa: ANN401 - grpc has no types
        if log:
            with log.open("ab") as file:
                file.write(data)
        if api_key and dict(context.invocation_metadata()).get("api-key") != api_key:
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "Invalid API key or JWT")
        try:
            return method(request_type.FromString(data)).SerializeToString()
        except MissingError as error:
            context.abort(grpc.StatusCode.NOT_FOUND, str(error))
        except FaultError as error:
            if error.code == grpc.StatusCode.RESOURCE_EXHAUSTED:
                context.set_trailing_metadata([("retry-after", "1")])
            context.abort(error.code, str(error))
        except Exception as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, repr(error))

    return grpc.unary_unary_rpc_method_handler(serve)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--version", default="1.17.1", help="the server version to act as")
    parser.add_argument("--api-key", default="")
    parser.add_argument("--pem", type=Path, help="a key and its certificate: serve TLS")
    parser.add_argument("--log", type=Path, help="append every request's bytes to this file")
    options = parser.parse_args()

    front = Front(options.folder, options.version)
    services: dict[str, dict[str, Callable[[Any], Any]]] = {
        "qdrant.Qdrant": {"HealthCheck": front.health},
        "qdrant.Collections": {"Create": front.create, "Get": front.describe, "Delete": front.drop},
        "qdrant.Points": {
            "CreateFieldIndex": front.index,
            "Upsert": front.upsert,
            "UpdateVectors": front.update_vectors,
            "Delete": front.delete,
            "Count": front.count,
            "Scroll": front.scroll,
            "Query": front.query,
            "QueryBatch": front.query_batch,
        },
    }
    server = grpc.server(ThreadPoolExecutor(1), options=[("grpc.max_receive_message_length", -1)])
    for service, methods in services.items():
        handlers = {name: handler(method, options.api_key, options.log) for name, method in methods.items()}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, handlers)])
    if options.pem:
        pem = options.pem.read_bytes()
        port = server.add_secure_port("127.0.0.1:0", grpc.ssl_server_credentials([(pem, pem)]))
    else:
        port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(port, flush=True)
    for line in sys.stdin:
        front.fault = line.strip()
        print(front.fault, flush=True)
    server.stop(0).wait()


if __name__ == "__main__":
    main()
