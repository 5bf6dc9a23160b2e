# Three nodes on PostgreSQL, behind nginx at http://127.0.0.1:8080. See docs/scaling.md.
name: recreo

x-node: &node
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    RECREO_LISTEN: 0.0.0.0:8080
    RECREO_DATABASE_URL: postgres://recreo@postgres/recreo
    PGPASSWORD: &database-password ${POSTGRES_PASSWORD:?choose a password for the database}
    # If it is not set, the node that creates `admin` prints a random one.
    RECREO_ADMIN_PASSWORD:
    RECREO_TRUSTED_PROXY: &subnet 172.30.99.0/24

services:
  node1: *node
  node2: *node
  node3: *node

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: recreo
      POSTGRES_PASSWORD: *database-password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=recreo]
      interval: 2s
      retries: 30

  balancer:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [node1, node2, node3]
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro

networks:
  default:
    ipam:
      config:
        - subnet: *subnet

volumes:
  database:
