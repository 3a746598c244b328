dataset_info:
  features:
  - {name: id, dtype: string}
  - {name: language, dtype: string}
  - {name: date, dtype: date32}
  - {name: url, dtype: string}
  - {name: source, dtype: string}
  - {name: sha256, dtype: string}
  - {name: verdict, dtype: string}
  - name: events
    list:
    - {name: disease, dtype: string}
    - {name: subtype, dtype: string}
    - {name: place, dtype: string}
    - name: localities
      list:
      - {name: name, dtype: string}
      - {name: latitude, dtype: float64}
      - {name: longitude, dtype: float64}
    - {name: cases, dtype: int64}
    - {name: new_cases, dtype: int64}
    - {name: deaths, dtype: int64}
    - {name: host, dtype: string}
    - {name: date, dtype: date32}
    - name: spans
      list:
      - {name: field, dtype: string}
      - {name: start, dtype: int64}
      - {name: end, dtype: int64}
      - {name: by, dtype: string}
  - name: fields
    list:
    - {name: name, dtype: string}
    - {name: value, dtype: string}
  - name: answers
    list:
    - {name: annotator, dtype: string}
    - {name: verdict, dtype: string}
    - {name: given, dtype: string}
