FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/crownhead
WORKDIR /source
COPY requirements.txt .
RUN /opt/crownhead/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/crownhead/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
RUN useradd --system --create-home crownhead \
    && install --directory --owner crownhead /var/cache/crownhead
COPY --from=build /opt/crownhead /opt/crownhead
ENV PATH=/opt/crownhead/bin:$PATH \
    CROWNHEAD_CACHE_DIR=/var/cache/crownhead \
    PYTHONUNBUFFERED=1
USER crownhead
EXPOSE 8000
ENTRYPOINT ["crownhead"]
CMD ["web", "--host", "0.0.0.0"]
