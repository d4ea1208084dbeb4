# Neo4j in Docker, in place of the server that eventkb runs itself:
#
#   export NEO4J_PASSWORD=...    # your own: eight characters or more, and no slash
#   docker compose up --detach --wait
#   export NEO4J_URI=bolt://127.0.0.1:7687
#
# A test keeps the version and the settings in step with the local server's.
services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of your own}

      # No file or URL access from Cypher, and no reports home.
      NEO4J_server_directories_import: import
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data: guides.neo4j.com; style-src 'self' 'unsafe-inline';
        connect-src 'self' ws: wss: http://localhost:* http://127.0.0.1:* https://guides.neo4j.com;
        base-uri 'none'; object-src 'none'; frame-ancestors 'none'

      # cypher/browser/style.grass
      NEO4J_browser_post__connect__cmd: >-
        style {"node._EventKB": {"caption": "internal {title}", "color": "#C9CED6", "border-color": "#A5ABB6", "text-color-internal": "#1B2330"},
        "node.Event": {"caption": "{title}", "color": "#CFE2FB", "border-color": "#3B7DD8", "text-color-internal": "#1B2330", "diameter": "80px"},
        "node.Document": {"caption": "{title} - {id}", "color": "#F3E6C8", "border-color": "#B8963E", "text-color-internal": "#1B2330", "diameter": "80px"},
        "node.Story": {"caption": "{name}", "color": "#E2D5F5", "border-color": "#8A63C9", "text-color-internal": "#1B2330", "diameter": "80px"},
        "node.Chain": {"caption": "{name}", "color": "#CDEBD6", "border-color": "#3F9D5F", "text-color-internal": "#1B2330", "diameter": "65px"},
        "node.Mention": {"caption": "{text}", "color": "#EEF7F1", "border-color": "#8CC7A0", "text-color-internal": "#1B2330"},
        "relationship.SUB_EVENT_OF": {"caption": "part of", "color": "#3B7DD8", "shaft-width": "2px"},
        "relationship.PREDICTED_SUB_EVENT_OF": {"caption": "predicted", "color": "#E8820C", "shaft-width": "2px"},
        "relationship.NOT_SUB_EVENT_OF": {"caption": "not part of", "color": "#C4233F"},
        "relationship.LINKS_TO": {"caption": "links to", "color": "#D5D9E0"},
        "relationship.CENTRAL_EVENT": {"caption": "central event", "color": "#3F9D5F", "shaft-width": "3px"},
        "relationship.REFERS_TO": {"caption": "likely refers to", "color": "#E8820C"}}; config autoComplete: false

      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_db_checkpoint_interval_time: 2m
      NEO4J_internal_cypher_use__parameter__size: "false"
      NEO4J_db_relationship__grouping__threshold: "8"
      NEO4J_internal_dbms_bolt_netty__server__shutdown__quiet__period: "0"
    healthcheck:
      test: wget --quiet --spider http://localhost:7474
      interval: 5s
      retries: 24

volumes:
  data:
